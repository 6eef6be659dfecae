import type { Decision } from "../../core/decision/decision.js";
import { allowsRetry, type Outcome } from "../../core/decision/outcome.js";

export const UNKNOWN: Outcome = { status: "unknown" };
export const WITHDRAWN: Outcome = { status: "withdrawn" };

/** What the person chose, and no more. */
export const CHOSEN = {
  approve: { status: "approved" },
  reject: { status: "rejected" },
  dismiss: { status: "dismissed" },
} as const satisfies Record<Decision["action"], Outcome>;

/** For a request that has been used up: the card must not open again. */
export function withoutRetry(outcome: Outcome): Outcome {
  if (!allowsRetry(outcome)) return outcome;
  const { retryable: _retryable, fieldErrors: _fieldErrors, ...rest } = outcome;
  return rest;
}
