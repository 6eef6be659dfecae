import type { Decision, Outcome, Proposal } from "approval-card-kit/core";

export interface Reply {
  title: string;
  /** Plays `onDecision`. */
  answer: (decision: Decision) => unknown;
  /** What `onCheck` then hears. */
  check?: Outcome;
}

const wait = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** A server that records a rejection as such, and answers an approval with `outcome`. */
function answering(outcome: Outcome, seconds = 0): Reply["answer"] {
  return async ({ action }) => {
    if (seconds > 0) await wait(seconds);
    return recorded(action, outcome);
  };
}

function recorded(action: Decision["action"], outcome: Outcome): Outcome {
  if (action === "approve") return outcome;
  return { status: action === "reject" ? "rejected" : "dismissed" };
}

/** Plays `onCheck`. A rejection that reached the server is not "done". */
export function checkOn({ check }: Reply, action: Decision["action"] = "approve") {
  return check && check.status !== "pending" ? recorded(action, check) : check;
}

const done: Outcome = { status: "completed", reference: { label: "REQ-20418" } };
const dropped = () => Promise.reject(new TypeError("Failed to fetch"));

/** The ways in which a server can answer, or fail to. */
export const replies = {
  completed: { title: "Done", answer: answering(done) },
  drafted: {
    title: "Draft saved",
    answer: answering({ status: "drafted", reference: { label: "Draft 5512", url: "#draft" } }),
  },
  awaitingChecker: {
    title: "Sent to a checker, who then approves",
    answer: answering({ status: "AWAITING_CHECKER", reference: done.reference }),
    check: { ...done, decidedBy: "Branch supervisor" },
  },
  declined: {
    title: "Declined by the checker",
    answer: answering({
      status: "declined",
      message: "The customer’s income statement is out of date.",
      decidedBy: "Branch supervisor",
    }),
  },
  refused: {
    title: "Refused",
    answer: answering({ status: "refused", message: "Your role does not allow this change." }),
  },
  retryable: {
    title: "Refused, and can be tried again",
    answer: answering({ status: "refused", retryable: true, message: "The record is locked." }),
  },
  fieldErrors: {
    title: "Refused, with a field error",
    answer(decision) {
      if (decision.action !== "approve") return answering(done)(decision);
      const path = decision.changes[0]?.path ?? Object.keys(decision.arguments).slice(-1);
      const message = "This is more than the customer’s plan allows.";
      return { status: "refused", fieldErrors: [{ path, message }] };
    },
  },
  rejected: { title: "Recorded as rejected", answer: answering({ status: "rejected" }) },
  expired: { title: "Expired on the server", answer: answering({ status: "expired" }) },
  withdrawn: { title: "Withdrawn", answer: answering({ status: "withdrawn" }) },
  none: { title: "Accepted, with no outcome", answer: () => undefined },
  slow: { title: "Slow: done after 4 seconds", answer: answering(done, 4) },
  late: { title: "Late: done after 65 seconds", answer: answering(done, 65) },
  lost: { title: "Lost reply: it did run", answer: dropped, check: done },
  lostRequest: {
    title: "Lost request: it never ran",
    answer: dropped,
    check: { status: "pending" },
  },
  garbled: { title: "A status that the card does not know", answer: () => ({ status: "OK" }) },
  never: { title: "No answer, ever", answer: () => new Promise(() => {}) },
} satisfies Record<string, Reply>;

export type ReplyName = keyof typeof replies;

/** The reply that a proposal's button promises. */
export function usualReply(effect: Proposal["effect"]): ReplyName {
  if (effect === "draft") return "drafted";
  return effect === "maker-checker" ? "awaitingChecker" : "completed";
}
