import {
  CHOSEN,
  UNKNOWN,
  WITHDRAWN,
  withoutRetry,
  type Outcome,
} from "../../core/decision/outcome.js";
import { diff } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject } from "../../core/json/value.js";
import { CANCELLED_TEXT } from "../shared/decisions.js";
import { get, textAt } from "../shared/loose.js";
import { proposalFor } from "../shared/proposal-for.js";
import { outcomeOfResult } from "../shared/results.js";
import type { AiSdkOptions } from "./types.js";

export const isRequested = (part: unknown): boolean => get(part, "state") === "approval-requested";

export const wasCancelled = (part: unknown): boolean =>
  get(part, "approval", "approved") === false && get(part, "approval", "reason") === CANCELLED_TEXT;

/** The model cannot go on until this part has an answer, from a person or from a browser's tool. */
export function isUnanswered(part: unknown): boolean {
  const isClientCall = get(part, "state") === "input-available" && !get(part, "providerExecuted");
  return isRequested(part) || isClientCall;
}

export function takesEdits(part: unknown, { edits }: AiSdkOptions): boolean {
  if (!edits || get(part, "approval", "signature") || get(part, "providerExecuted")) return false;
  // The server checks an edit by parsing it again, which a schema that transforms would fail.
  const unparsed = get(part, "approval", "inputSchemaInput");
  const changes = unparsed ? diff(tryReadJson(unparsed), tryReadJson(get(part, "input"))) : [];
  return changes.every(({ from }) => from === undefined);
}

// Remembered by part, since a chat renders once for every token.
const finished = new WeakMap<object, Outcome>();
const proposed = new WeakMap<object, { options: unknown[]; proposal: unknown }>();

export function propose(part: unknown, approvalId: string, options: AiSdkOptions): unknown {
  const used = [options.tools, options.source, options.edits];
  const known = proposed.get(part as object);
  if (known?.options.every((one, at) => one === used[at])) return known.proposal;
  const type = textAt(part, "type");
  const input = get(part, "approval", "proposedInput") ?? get(part, "input");
  const proposal = proposalFor(
    {
      approvalId,
      tool: type === "dynamic-tool" ? textAt(part, "toolName") : type?.replace(/^tool-/, ""),
      // The SDK has parsed the input already, so text here is not JSON to be read again.
      arguments: typeof input === "string" ? undefined : input,
      title: textAt(part, "title"),
      message: textAt(part, "approval", "requestReason"),
      schema: get(part, "toolMetadata", "form"),
      edits: takesEdits(part, options) ? "plain" : "none",
      offers: ["approve", "reject", "reason"],
    },
    options,
  );
  proposed.set(part as object, { options: used, proposal });
  return proposal;
}

export function outcomeOf(
  part: unknown,
  proposal: unknown,
  isLast: boolean,
  mayStillRun: boolean,
): Outcome | undefined {
  if (isRequested(part)) return isLast ? undefined : WITHDRAWN;
  if (wasCancelled(part)) return WITHDRAWN;
  if (get(part, "approval", "approved") === false) return CHOSEN.reject;
  const state = get(part, "state");
  // The server's own policy has the last word.
  if (state === "output-denied") return { status: "refused" };
  if (state === "output-available" && !get(part, "preliminary")) {
    let outcome = finished.get(part as object);
    outcome ??= withArguments(part, withoutRetry(outcomeOfResult(get(part, "output"), proposal)));
    finished.set(part as object, outcome);
    return outcome;
  }
  // The SDK resolves normally when its transport fails, and leaves the part as it was.
  return withArguments(part, mayStillRun && state !== "output-error" ? CHOSEN.approve : UNKNOWN);
}

function withArguments(part: unknown, outcome: Outcome): Outcome {
  const input = tryReadJson(get(part, "input"));
  return isObject(input) ? { arguments: input, ...outcome } : outcome;
}
