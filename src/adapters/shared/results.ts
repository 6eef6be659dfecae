import type { Decision } from "../../core/decision/decision.js";
import { allowsRetry, readOutcome, type Outcome } from "../../core/decision/outcome.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject, type JsonObject } from "../../core/json/value.js";
import { looseWord } from "../../core/proposal/wire.js";
import type { Outcomes } from "./approvals.js";
import { textAt, textsOf } from "./loose.js";
import { longNumberIn } from "./proposal-for.js";

export const UNKNOWN: Outcome = { status: "unknown" };
export const WITHDRAWN: Outcome = { status: "withdrawn" };

/** What the model is told of a call that nobody decided. */
export const CANCELLED_TEXT = "This call was cancelled before anyone decided it. It did not run.";

/** What the person chose, and no more. */
export const CHOSEN = {
  approve: { status: "approved" },
  reject: { status: "rejected" },
  dismiss: { status: "dismissed" },
} as const satisfies Record<Decision["action"], Outcome>;

const FAILURE_TEXT =
  /^\s*(?:\w*(?:error|exception)\b|an error occurred|failed\b|traceback\b|tool '[^']*' timed out)/i;
const FAILURE_WORD = /error|fail|unknown|time-?d?-?out|^[45]\d\d$/;
const SUCCESS_WORD = /^(?:ok|success(?:ful)?|succeeded|done|complete|2(?!02)\d\d)$/;

/** Words that a tool may well use of its own work, as in `{"status": "withdrawn"}` for money. */
const EVERYDAY_STATES: unknown[] = ["rejected", "dismissed", "declined", "expired", "withdrawn"];

/**
 * What a tool's result says about an approved call. One that reports a failure is `unknown`, since
 * a tool can fail after it has acted. Error texts are never passed on: they quote arguments and
 * stack traces.
 */
export function outcomeOfResult(result: unknown, isError = false): Outcome {
  const outcome = statedOutcome(result, isError);
  return EVERYDAY_STATES.includes(outcome.status) ? CHOSEN.approve : outcome;
}

/** The same, from a server that writes proposals, and so means every state as the kit does. */
export function statedOutcome(result: unknown, isError = false): Outcome {
  const texts = textsOf(result);
  const data = firstObject(texts.length > 0 ? texts : [result]);
  // An MCP tool's result, as it is or as agent frameworks pass it on.
  const { content, structuredContent, status } = data ?? {};
  if (status === undefined && (Array.isArray(content) || structuredContent !== undefined)) {
    const inner = textsOf(content);
    return judge(firstObject([...inner, structuredContent]), inner, isError || !!data?.isError);
  }
  return judge(data, texts, isError);
}

function firstObject(candidates: unknown[]): JsonObject | undefined {
  return candidates.map((one) => tryReadJson(one)).find(isObject);
}

function judge(data: JsonObject | undefined, texts: string[], isError: boolean): Outcome {
  const stated = data && readOutcome(data);
  const word = looseWord(typeof data?.status === "object" ? "" : String(data?.status ?? ""));
  if (stated?.status === "refused" || word === "unknown") return stated ?? UNKNOWN;
  const hasFailed =
    isError ||
    Boolean(data?.error) ||
    data?.isError === true ||
    data?.success === false ||
    data?.ok === false ||
    FAILURE_WORD.test(word) ||
    FAILURE_TEXT.test(texts[0] ?? "");
  if (hasFailed) return UNKNOWN;
  if (stated && stated.status !== "unknown" && stated.status !== "pending") return stated;
  // "queued", or a further proposal, is not done.
  const isDone = (word === "" || SUCCESS_WORD.test(word)) && !textAt(data, "proposalType");
  return isDone ? { status: "completed" } : CHOSEN.approve;
}

/** For a request that has been used up: the card must not open again. */
export function withoutRetry(outcome: Outcome): Outcome {
  if (!allowsRetry(outcome)) return outcome;
  const { retryable: _retryable, fieldErrors: _fieldErrors, ...rest } = outcome;
  return rest;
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
export function refuseLongNumbers(decisions: readonly Decision[]): Outcomes | undefined {
  const paths = decisions.map((decision) => longNumberIn(editedArguments(decision) ?? null));
  if (!paths.some(Boolean)) return undefined;
  const message = "This number has too many digits to be sent exactly.";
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
