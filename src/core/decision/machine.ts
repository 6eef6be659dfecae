import { writeJson } from "../json/write.js";
import type { Decision } from "./decision.js";
import { allowsRetry, type ReadOutcome, type State } from "./outcome.js";

/** How far one proposal has come. */
export interface Progress {
  state: State;
  /** Counts the decisions handed over, so that a reply to an earlier one is told apart. */
  attempt: number;
  /** The decision that is held or was handed over. After a retryable refusal, the refused one. */
  decision?: Decision;
  /** The server's latest word. On a `pending` card, why it is open again. */
  outcome?: ReadOutcome;
  /** `onDecision` has not settled, so the attempt may still run. */
  inFlight?: boolean;
  check?: "running" | "failed" | "unchanged";
  /** The last `outcome` prop, so that an old one is not applied to a new attempt. */
  recorded?: string;
}

export type ProgressEvent =
  | { type: "hold" | "send"; decision: Decision }
  | { type: "release" | "check" }
  /** `onDecision` settled. A throw arrives as the outcome `unknown`. */
  | { type: "reply"; attempt: number; outcome: ReadOutcome | undefined }
  | { type: "timeout"; attempt: number }
  /** `asked` is the progress at the moment of asking. */
  | { type: "checked"; asked: Progress; outcome: ReadOutcome | undefined }
  | { type: "record"; outcome: ReadOutcome };

export const NOT_STARTED: Progress = { state: "pending", attempt: 0 };

const CHOSEN = { approve: "approved", reject: "rejected", dismiss: "dismissed" } as const;

/** A word of lower rank is older news, and never replaces one of higher rank. */
const RANK: Record<State, number> = {
  pending: 0,
  held: 0,
  submitting: 0,
  unknown: 1,
  approved: 1,
  "awaiting-checker": 2,
  rejected: 3,
  dismissed: 3,
  refused: 3,
  expired: 3,
  withdrawn: 3,
  drafted: 3,
  declined: 4,
  completed: 5,
};

export function isOpen(state: State): boolean {
  return state === "pending" || state === "held";
}

/** The state at a given time. Only a card from which no decision has left can expire. */
export function stateAt({ state }: Progress, expiresAt: number | undefined, now: number): State {
  return isOpen(state) && expiresAt !== undefined && now >= expiresAt ? "expired" : state;
}

/** The whole state machine. An event that does not apply returns the same object. */
export function advance(progress: Progress, event: ProgressEvent): Progress {
  const { state, attempt, recorded } = progress;
  switch (event.type) {
    case "hold":
      return state === "pending"
        ? { state: "held", attempt, recorded, decision: event.decision }
        : progress;
    case "release":
      return state === "held" ? { state: "pending", attempt, recorded } : progress;
    case "send": {
      if (!isOpen(state)) return progress;
      const { decision } = event;
      return { state: "submitting", attempt: attempt + 1, recorded, decision, inFlight: true };
    }
    case "timeout":
      return event.attempt === attempt && state === "submitting"
        ? { ...progress, state: "unknown" }
        : progress;
    case "reply":
      return event.attempt === attempt && progress.inFlight
        ? afterReply(progress, event.outcome)
        : progress;
    case "check":
      return progress.check === "running" ? progress : { ...progress, check: "running" };
    case "checked":
      return event.asked.attempt === attempt
        ? afterCheck(progress, event.asked, event.outcome)
        : progress;
    case "record":
      return afterRecord(progress, event.outcome);
  }
}

function learn(progress: Progress, outcome: ReadOutcome): Progress {
  const { state } = progress;
  if (outcome.status === "pending" || RANK[outcome.status] < RANK[state]) return progress;
  // A refusal of a second copy says nothing against what the first one did.
  if (outcome.status === "refused" && state === "drafted") return progress;
  const decision = isOpen(state) ? undefined : progress.decision;
  const ran = outcome.arguments ?? progress.outcome?.arguments;
  return {
    ...progress,
    state: outcome.status,
    decision,
    outcome: ran ? { ...outcome, arguments: ran } : outcome,
  };
}

function reopen({ attempt, recorded, decision }: Progress, outcome: ReadOutcome): Progress {
  return { state: "pending", attempt, recorded, decision, outcome };
}

function afterReply(before: Progress, outcome: ReadOutcome | undefined): Progress {
  const progress = { ...before, inFlight: false };
  const isUnanswered = progress.outcome === undefined;
  if (!outcome) {
    const action = progress.decision?.action;
    return isUnanswered && action ? { ...progress, state: CHOSEN[action] } : progress;
  }
  const mayReopen = isUnanswered || progress.state === "unknown" || allowsRetry(progress.outcome);
  if (allowsRetry(outcome)) return mayReopen ? reopen(progress, outcome) : progress;
  if (outcome.status !== "pending" && outcome.status !== "unknown") return learn(progress, outcome);
  // A failure on this side is no news beside anything that the server has said.
  return isUnanswered ? learn(progress, { ...outcome, status: "unknown" }) : progress;
}

function afterCheck(before: Progress, asked: Progress, outcome: ReadOutcome | undefined): Progress {
  if (isOpen(before.state)) return before;
  if (!outcome || outcome.status === "unknown") return { ...before, check: "failed" };
  // While the attempt was on its way, "pending" may only mean that it had not arrived yet.
  if (outcome.status === "pending" && before.state === "unknown" && !asked.inFlight) {
    return reopen(before, outcome);
  }
  const after = learn(before, outcome);
  return { ...after, check: after.state === before.state ? "unchanged" : undefined };
}

function afterRecord(before: Progress, outcome: ReadOutcome): Progress {
  const recorded = writeJson(outcome);
  if (recorded === before.recorded) return before;
  const progress = { ...before, recorded };
  const { state, decision } = progress;
  if (allowsRetry(outcome) && isOpen(state)) return { ...progress, outcome };
  const approvalLeft = decision?.action === "approve" && !isOpen(state) && RANK[state] < 2;
  // Taking a request back does not stop an approval that has already left.
  const isTooLate = outcome.status === "withdrawn" && approvalLeft;
  return learn(progress, isTooLate ? { status: "unknown" } : outcome);
}
