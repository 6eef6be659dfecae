import { tryReadJson } from "../json/read.js";
import { copyDecision, type Decision } from "./decision.js";
import { createListeners, type Listeners } from "./listeners.js";
import { advance, NOT_STARTED, type Progress, type ProgressEvent } from "./machine.js";
import { outcomeFinder, readOutcome, UNKNOWN, type Outcome } from "./outcome.js";

/** How long `onDecision` or `onCheck` may take before the card stops waiting. */
const PATIENCE_MS = 60_000;

/** May return an `Outcome`, as an object or as JSON text, or a promise of one. */
export type DecisionHandler = (decision: Decision) => unknown;
/** May return outcomes by approval id, or one outcome for all, or a promise of either. */
export type BatchHandler = (decisions: Decision[]) => unknown;
type CheckReply = Outcome | string | null | undefined;
export type CheckHandler = (approvalId: string) => CheckReply | Promise<CheckReply>;

/** The record of what was decided. It is what makes one proposal give one decision. */
export interface DecisionStore extends Pick<Listeners, "subscribe"> {
  get(identity: string): Progress;
  /** Whether the event changed anything. */
  dispatch(identity: string, event: ProgressEvent): boolean;
  /** Hands over, in one call, those of the decisions whose proposals are still open. */
  send(decisions: [identity: string, decision: Decision][], handler: BatchHandler): boolean;
  check(identity: string, ask: () => unknown): void;
}

export function createDecisionStore(): DecisionStore {
  const records = new Map<string, Progress>();
  const { subscribe, notify } = createListeners();
  const get = (identity: string): Progress => records.get(identity) ?? NOT_STARTED;

  function dispatch(identity: string, event: ProgressEvent): boolean {
    const before = get(identity);
    const after = advance(before, event);
    if (after === before) return false;
    records.set(identity, after);
    notify(identity);
    return true;
  }

  return {
    get,
    dispatch,
    subscribe,
    send(decisions, handler) {
      const sent = decisions
        .filter(([identity, decision]) => dispatch(identity, { type: "send", decision }))
        .map(([identity, decision]) => ({ identity, decision, attempt: get(identity).attempt }));
      if (sent.length === 0) return false;
      awaitReply(
        // The host gets copies, so that nothing it does to them can change a receipt.
        () => handler(sent.map(({ decision }) => copyDecision(decision))),
        (reply) => {
          const byId = typeof reply === "string" ? tryReadJson(reply) : reply;
          const outcomeOf = outcomeFinder(
            byId,
            sent.map(({ decision }) => decision),
          );
          const forAll = readOutcome(reply);
          for (const { identity, decision, attempt } of sent) {
            const outcome = readOutcome(outcomeOf(decision.approvalId)) ?? forAll;
            dispatch(identity, { type: "reply", attempt, outcome });
          }
        },
        () => {
          for (const { identity, attempt } of sent)
            dispatch(identity, { type: "timeout", attempt });
        },
      );
      return true;
    },
    check(identity, ask) {
      const asked = get(identity);
      if (!dispatch(identity, { type: "check" })) return;
      const answer = (reply?: unknown): void => {
        dispatch(identity, { type: "checked", asked, outcome: readOutcome(reply) });
      };
      awaitReply(ask, answer, answer);
    },
  };
}

/** Calls the host once. Running out of patience does not stop a late answer from landing. */
function awaitReply(
  call: () => unknown,
  settled: (reply: unknown) => void,
  overdue: () => void,
): void {
  let reply: unknown;
  try {
    reply = call();
  } catch {
    reply = UNKNOWN;
  }
  if (typeof (reply as Partial<Promise<unknown>> | undefined)?.then !== "function") {
    settled(reply);
    return;
  }
  const timer = setTimeout(overdue, PATIENCE_MS);
  void Promise.resolve(reply)
    .catch(() => UNKNOWN)
    .then((value) => {
      clearTimeout(timer);
      settled(value);
    });
}
