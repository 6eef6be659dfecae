import { isOpen, stateAt } from "../../core/decision/machine.js";
import { readOutcome, type State } from "../../core/decision/outcome.js";
import type { DecisionStore } from "../../core/decision/store.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";

/** The thread's view of the record that its cards share. */
export class Ledger {
  readonly name: string;
  #store: () => DecisionStore;

  constructor(name: string, store: () => DecisionStore) {
    this.name = name;
    this.#store = store;
  }

  /** Fetched when first needed, so that rendering on a server leaves no record behind. */
  get decisions(): DecisionStore {
    return this.#store();
  }

  stateOf({ identity, expiresAt }: ParsedProposal): State {
    return stateAt(this.decisions.get(identity), expiresAt, Date.now());
  }

  /** An invalid card can be rejected, but nothing waits for it. */
  isWaiting(proposal: ParsedProposal): boolean {
    return proposal.mode !== "invalid" && isOpen(this.stateOf(proposal));
  }

  /** As with a card's `outcome` prop, one that cannot be read must not leave the card open. */
  record({ identity }: ParsedProposal, given: unknown): void {
    if (given == null) return;
    const outcome = readOutcome(given) ?? { status: "unknown" };
    this.decisions.dispatch(identity, { type: "record", outcome });
  }

  withdraw(proposal: ParsedProposal): void {
    if (isOpen(this.stateOf(proposal))) this.record(proposal, { status: "withdrawn" });
  }
}
