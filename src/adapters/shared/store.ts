import type { Outcome } from "../../core/decision/outcome.js";
import type { Approvals, ApprovalStore } from "./approvals.js";

/** Reads a new snapshot only after `changed`, so that React sees a stable one in between. */
export function createStore(read: () => Approvals): ApprovalStore & { changed: () => void } {
  const listeners = new Set<() => void>();
  let snapshot: Approvals | undefined;
  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    getSnapshot: () => (snapshot ??= read()),
    changed() {
      snapshot = undefined;
      for (const listener of listeners) listener();
    },
  };
}

interface Card {
  approvalId: string;
  proposal: unknown;
  outcome?: Outcome;
}

export function listed(cards: Card[]): Pick<Approvals, "proposals" | "outcomes"> {
  const outcomes = cards.flatMap(({ approvalId, outcome }) =>
    outcome ? [[approvalId, outcome] as const] : [],
  );
  const proposals = cards.map(({ proposal }) => proposal);
  return { proposals, outcomes: Object.fromEntries(outcomes) };
}
