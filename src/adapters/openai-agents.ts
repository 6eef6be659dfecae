import type { Outcome } from "../core/decision/outcome.js";
import { get, listOf, textAt } from "./shared/loose.js";
import { proposalFor } from "./shared/proposal-for.js";
import { CANCELLED_TEXT, CHOSEN, outcomeOfResult, UNKNOWN, WITHDRAWN } from "./shared/results.js";
import { createRunStore, type Answer, type Request } from "./shared/run-store.js";
import type { RunApprovals, RunOptions } from "./shared/run-store.js";

export type * from "./shared/approvals.js";
export type { RunApprovals, RunOptions };

/** These two members of a run's result, as they are or after a trip through JSON. */
export interface OpenAiRun {
  interruptions?: readonly unknown[];
  newItems?: readonly unknown[];
}

/** One decision, as it travels to the server. It is plain JSON. */
export interface OpenAiReply {
  callId: string;
  approved: boolean;
  message?: string;
}

/** The parts of `RunState` that take decisions. */
export interface OpenAiState<Item> {
  getInterruptions(): Item[];
  approve(item: Item): void;
  reject(item: Item, options?: { message?: string }): void;
}

const DEFAULT_REJECTION = "Tool execution was not approved.";

/**
 * Cards for a run's interruptions. The SDK takes no edits, so they are read-only.
 *
 * @param resume Has the server call `applyReplies` and run the state again, and gives that run.
 */
export function createOpenAiApprovals(
  resume: (replies: OpenAiReply[]) => OpenAiRun | PromiseLike<OpenAiRun>,
  options: RunOptions = {},
): RunApprovals<OpenAiRun> {
  const requests = (run: OpenAiRun): Request[] =>
    listOf(get(run, "interruptions")).map((item) => requestFor(item, options));
  return createRunStore({ requests, reply, results }, resume, options);
}

/**
 * On the server: records the replies in a run's state. `replies` may be a request's body as it
 * came, and only `approved: true` approves. Calls with no reply stay pending.
 *
 * @returns How many calls were decided. With none, running the state again does nothing.
 */
export function applyReplies<Item>(state: OpenAiState<Item>, replies: unknown): number {
  const byCall = new Map(listOf(replies).map((one) => [get(one, "callId"), one]));
  const items = state.getInterruptions().filter((item) => byCall.has(callIdOf(item)));
  // One reply must never approve two calls.
  const counts = new Map<string, number>();
  for (const id of items.map(callIdOf)) counts.set(id, (counts.get(id) ?? 0) + 1);
  for (const item of items) {
    const answer = byCall.get(callIdOf(item));
    if (get(answer, "approved") === true && counts.get(callIdOf(item)) === 1) state.approve(item);
    else state.reject(item, { message: textAt(answer, "message") });
  }
  return items.length;
}

function callIdOf(item: unknown): string {
  return textAt(item, "rawItem", "callId") ?? textAt(item, "rawItem", "id") ?? "";
}

function requestFor(item: unknown, options: RunOptions): Request {
  const raw = get(item, "rawItem");
  const actions = get(raw, "actions");
  const call = {
    tool: textAt(item, "toolName") ?? textAt(raw, "name"),
    source: textAt(item, "agent", "name"),
    // In turn: a function, a hosted MCP tool, the computer, the shell and a patch.
    arguments:
      get(raw, "arguments") ??
      get(raw, "providerData", "arguments") ??
      (actions ? { actions } : get(raw, "action")) ??
      get(raw, "operation"),
  };
  const id = callIdOf(item);
  return {
    id,
    call: [call.tool, call.arguments],
    isBatched: false,
    propose: (approvalId) =>
      proposalFor(
        {
          ...call,
          ...(!id && { arguments: undefined }),
          approvalId,
          edits: "none",
          offers: ["approve", "reject", "reason"],
        },
        options,
      ),
  };
}

function reply(answers: Answer<Request>[]): OpenAiReply[] {
  return answers.map(([{ id: callId }, decision]) => {
    if (decision?.action === "approve") return { callId, approved: true };
    const message = decision?.action === "reject" ? decision.reason : CANCELLED_TEXT;
    return { callId, approved: false, ...(message && { message }) };
  });
}

function results(run: OpenAiRun): (request: Request) => Outcome | undefined {
  const byCall = new Map<string, unknown>();
  for (const item of listOf(get(run, "newItems"))) {
    // Some models use a call id again, and the earlier result is not the new call's.
    if (get(item, "type") === "tool_call_item") byCall.delete(callIdOf(item));
    if (get(item, "type") === "tool_call_output_item") byCall.set(callIdOf(item), item);
  }
  return ({ id }) => {
    const item = byCall.get(id);
    if (!item) return undefined;
    const output = get(item, "rawItem", "output");
    // A rejection, or a guardrail's message, is written just as a result is.
    if (get(item, "executionStatus") !== "executed") {
      const text = textAt(output, "text");
      if (text === CANCELLED_TEXT) return WITHDRAWN;
      return text === DEFAULT_REJECTION ? CHOSEN.reject : UNKNOWN;
    }
    const hasFailed =
      ["failed", "incomplete"].includes(textAt(item, "rawItem", "status") ?? "") ||
      listOf(output).some((one) => get(one, "outcome") && get(one, "outcome", "exitCode") !== 0);
    return outcomeOfResult(output, hasFailed);
  };
}
