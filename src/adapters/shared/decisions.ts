import type { Decision } from "../../core/decision/decision.js";
import { toDouble } from "../../core/json/number.js";
import { ExactNumber, findPath } from "../../core/json/value.js";
import type { Json, JsonObject, Path } from "../../core/json/value.js";
import type { AdapterOptions, Outcomes } from "./approvals.js";

/** What the model is told of a call that nobody decided. */
export const CANCELLED_TEXT = "This call was cancelled before anyone decided it. It did not run.";
/** What the model is told of a call that was decided, and then not heard of. */
export const LOST_TEXT = "The result of this call was lost. It may have run.";

/** Where a number is that only exact JSON text can carry. */
export function longNumberIn(values: Json): Path | undefined {
  return findPath(values, (one) => one instanceof ExactNumber && toDouble(one) === undefined);
}

export function editedArguments(decision: Decision | undefined): JsonObject | undefined {
  return decision?.action === "approve" && decision.changes.length > 0
    ? decision.arguments
    : undefined;
}

/**
 * Refuses decisions before they leave if a typed number would lose digits on the way. The cards
 * open again with their edits.
 */
export function refuseLongNumbers(
  decisions: readonly Decision[],
  { refusals }: AdapterOptions,
): Outcomes | undefined {
  const paths = decisions.map((decision) => longNumberIn(editedArguments(decision) ?? null));
  if (!paths.some(Boolean)) return undefined;
  const message = refusals?.longNumber ?? "This number has too many digits to be sent exactly.";
  return Object.fromEntries(
    decisions.map(({ approvalId }, at) => {
      const path = paths[at];
      const fieldErrors = path && [{ path, message }];
      return [approvalId, { status: "refused", retryable: true, fieldErrors }];
    }),
  );
}

export function byApprovalId(decisions: readonly Decision[]): Map<string, Decision> {
  return new Map(decisions.map((decision) => [decision.approvalId, decision]));
}
