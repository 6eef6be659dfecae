import { readOutcome } from "../../core/decision/outcome.js";
import { writeJson } from "../../core/json/write.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { ActiveRun } from "./active-run.js";
import type { Restored } from "./history.js";
import { Interruptions } from "./interruptions.js";
import type { Item } from "./items.js";
import { entryOf, Ledger } from "./ledger.js";
import { ResultCards } from "./result-cards.js";
import { LONGEST_TIMER_MS, type Ending } from "./run.js";
import { tell, type ThreadSettings } from "./settings.js";
import type { Transcript } from "./transcript.js";

/** The cards of one thread, by both routes. */
export class ThreadCards {
  readonly results: ResultCards;
  readonly interruptions: Interruptions;

  #settings: () => ThreadSettings;
  /** By approval id, the entry of `outcomes` that a card has taken, and its text. */
  #taken = new Map<string | undefined, [unknown, string]>();
  #watches = new Map<Ledger, () => void>();
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(threadId: string, transcript: Transcript, settings: () => ThreadSettings) {
    const ledgerFor = (...parts: unknown[]): Ledger => {
      const name = JSON.stringify([threadId, ...parts]);
      return new Ledger(name, () => settings().recordFor(name).decisions);
    };
    this.#settings = settings;
    this.interruptions = new Interruptions(transcript, ledgerFor, () => settings().tools);
    this.results = new ResultCards(transcript, ledgerFor("results"), (tool) => {
      const message = `The result of "${tool}" is a proposal for another tool, so it gets no card.`;
      const { onDiagnostic = console.warn } = settings();
      tell(onDiagnostic, { code: "proposal-invalid", path: ["tool"], message });
    });
  }

  restore(restored: Restored): void {
    this.interruptions.restore(restored);
    this.results.recall();
    this.results.scan();
    this.recordOutcomes();
    const { onCheck } = this.#settings();
    if (onCheck) for (const card of this.results.current) void this.results.confirm(card, onCheck);
  }

  /** An id can be used again, so an entry goes to one card: a decided one, if there is any. */
  recordOutcomes(): void {
    if (!this.#settings().outcomes) return;
    const owners = new Map<string | undefined, [Ledger, ParsedProposal]>();
    for (const [ledger, proposal] of this.#all())
      if (!owners.has(proposal.approvalId) || !ledger.isWaiting(proposal))
        owners.set(proposal.approvalId, [ledger, proposal]);
    for (const [ledger, proposal] of owners.values()) ledger.record(proposal, this.#take(proposal));
  }

  afterRun(run: ActiveRun, ending: Ending): void {
    // An entry of `outcomes` that is older than an interrupt is about another with the same id.
    for (const proposal of this.interruptions.afterRun(run, ending)?.parsed ?? [])
      this.#take(proposal);
  }

  withdraw(): void {
    const { current, ledger } = this.results;
    for (const { proposal } of current) ledger.withdraw(proposal);
    this.interruptions.withdraw();
  }

  /** The keys of the items in which a card waits for the person. */
  waitingIn(items: readonly Item[]): string[] {
    const { current, ledger } = this.results;
    // With no `onDecision`, a proposal is for viewing, and nobody here can decide it.
    const decidable = this.#settings().onDecision ? current : [];
    const texts = new Set(
      decidable.flatMap(({ proposal, text }) => (ledger.isWaiting(proposal) ? text : [])),
    );
    return items.flatMap((item) =>
      (item.kind === "proposal" && texts.has(item.text)) ||
      (item.kind === "interrupts" && item.cards.isWaiting())
        ? item.key
        : [],
    );
  }

  /** Calls the listener when a card is decided or its deadline passes. Call it again for new cards. */
  watch(listener: () => void): void {
    let next = Infinity;
    for (const [ledger, proposal] of this.#all()) {
      if (!this.#watches.has(ledger))
        this.#watches.set(ledger, ledger.decisions.subscribe(undefined, listener));
      if (ledger.isWaiting(proposal)) next = Math.min(next, proposal.expiresAt ?? Infinity);
    }
    clearTimeout(this.#deadline);
    if (next < Infinity)
      this.#deadline = setTimeout(listener, Math.min(next - Date.now(), LONGEST_TIMER_MS));
  }

  unwatch(): void {
    for (const stop of this.#watches.values()) stop();
    this.#watches.clear();
    clearTimeout(this.#deadline);
  }

  /** The proposal's entry of `outcomes`, if it says anything new. */
  #take(proposal: ParsedProposal): unknown {
    const given = entryOf(this.#settings().outcomes, proposal);
    const [before, textBefore] = this.#taken.get(proposal.approvalId) ?? [];
    if (given === undefined || given === before) return undefined;
    const text = writeJson({ ...readOutcome(given) });
    this.#taken.set(proposal.approvalId, [given, text]);
    return text === textBefore ? undefined : given;
  }

  #all(): [Ledger, ParsedProposal][] {
    const { current, ledger: shared } = this.results;
    const own = { ledger: shared, parsed: current.map(({ proposal }) => proposal) };
    return [...this.interruptions.all, own].flatMap(({ ledger, parsed }) =>
      parsed.map((proposal): [Ledger, ParsedProposal] => [ledger, proposal]),
    );
  }
}
