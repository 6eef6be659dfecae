import { writeJson } from "../json/write.js";
import type { Decision } from "./decision.js";
import { allowsRetry, CHOSEN, type ReadOutcome, type State } from "./outcome.js";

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
  /** The request was closed after an approval had left. If that never ran, this is how it ends. */
  closure?: ReadOutcome;
  /** The server has said that a draft or a request for a checker exists. */
  wasUnderway?: boolean;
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

/** A word of lower rank is older news, and never replaces one of higher rank. */
const RANK: Record<State, number> = {
  pending: 0,
  held: 0,
  submitting: 0,
  unknown: 1,
  approved: 1,
  drafted: 2,
  "awaiting-checker": 3,
  rejected: 4,
  dismissed: 4,
  refused: 4,
  expired: 4,
  withdrawn: 4,
  declined: 5,
  completed: 6,
};

function isUnderway(state: State): boolean {
  return state === "drafted" || state === "awaiting-checker";
}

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
  // The first word that something is underway shows that "nothing happened" was premature.
  const corrects =
    isUnderway(outcome.status) && RANK[state] === RANK.refused && !progress.wasUnderway;
  if (outcome.status === "pending" || (RANK[outcome.status] < RANK[state] && !corrects))
    return progress;
  // A refusal of a second copy says nothing against what the first one did.
  if (outcome.status === "refused" && state === "drafted") return progress;
  const decision = isOpen(state) ? undefined : progress.decision;
  const ran =
    outcome.arguments ??
    (progress.outcome?.status === "refused" ? undefined : progress.outcome?.arguments);
  return {
    ...progress,
    wasUnderway: progress.wasUnderway || isUnderway(outcome.status),
    state: outcome.status,
    decision,
    outcome: ran ? { ...outcome, arguments: ran } : outcome,
  };
}

/** A retryable refusal that is no direct reply may be the one that an earlier attempt got. */
function mayBeOldRefusal({ attempt, state }: Progress, outcome: ReadOutcome): boolean {
  return allowsRetry(outcome) && !isOpen(state) && attempt > 1;
}

function reopen(
  { attempt, recorded, decision, closure }: Progress,
  outcome: ReadOutcome,
): Progress {
  if (closure) return { state: closure.status, attempt, recorded, outcome: closure };
  return { state: "pending", attempt, recorded, decision, outcome };
}

function afterReply(before: Progress, outcome: ReadOutcome | undefined): Progress {
  const progress = { ...before, inFlight: false };
  const isUnanswered = progress.outcome === undefined;
  if (!outcome) {
    const action = progress.decision?.action;
    return isUnanswered && action ? { ...progress, state: CHOSEN[action].status } : progress;
  }
  const mayReopen = isUnanswered || progress.state === "unknown" || allowsRetry(progress.outcome);
  if (allowsRetry(outcome)) return mayReopen ? reopen(progress, outcome) : progress;
  if (outcome.status !== "pending" && outcome.status !== "unknown") return learn(progress, outcome);
  // A failure on this side is no news beside anything that the server has said.
  return isUnanswered ? learn(progress, { ...outcome, status: "unknown" }) : progress;
}

function afterCheck(before: Progress, asked: Progress, outcome: ReadOutcome | undefined): Progress {
  if (isOpen(before.state)) return before;
  if (!outcome || outcome.status === "unknown" || mayBeOldRefusal(before, outcome))
    return { ...before, check: "failed" };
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
  if (mayBeOldRefusal(progress, outcome)) return progress;
  const approvalLeft =
    decision?.action === "approve" && !isOpen(state) && RANK[state] <= RANK.approved;
  // Closing a request does not stop an approval that has already left.
  const closes =
    outcome.status === "withdrawn" || (outcome.status === "expired" && progress.inFlight);
  return closes && approvalLeft
    ? learn({ ...progress, closure: outcome }, { status: "unknown" })
    : learn(progress, outcome);
}
