import { CHOSEN, UNKNOWN, WITHDRAWN } from "../core/decision/outcome.js";
import { CANCELLED_TEXT } from "./shared/decisions.js";
import { get, listOf, textAt } from "./shared/loose.js";
import { listIn } from "./shared/maps.js";
import { proposalFor } from "./shared/proposal-for.js";
import { outcomeOfResult } from "./shared/results.js";
import { createRunStore, type Answer, type Request } from "./shared/run-store.js";
import type { ResultReader, RunApprovals, RunOptions } from "./shared/run-store.js";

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
  /** The tool and arguments that were shown. Some models use an id again for another call. */
  call: string;
  approved: boolean;
  message?: string;
}

/** The parts of `RunState` that take decisions. */
export interface OpenAiState<Item> {
  getInterruptions(): Item[];
  approve(item: Item): void;
  reject(item: Item, options?: { message?: string }): void;
}

/** The SDK's own words. A reason follows them, or the model would take it for the tool's output. */
const REJECTION = "Tool execution was not approved.";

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
 * came, and only `approved: true` approves. Calls with no reply stay pending, as do those
 * whose reply is about other arguments.
 *
 * @returns How many calls were decided. With none, running the state again does nothing.
 */
export function applyReplies<Item>(state: OpenAiState<Item>, replies: unknown): number {
  const byCall = new Map(listOf(replies).map((one) => [get(one, "callId"), one]));
  const items = state
    .getInterruptions()
    .filter((item) => get(byCall.get(callIdOf(item)), "call") === JSON.stringify(callOf(item)));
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

function argumentsOf(item: unknown): unknown {
  const raw = get(item, "rawItem");
  const actions = get(raw, "actions");
  // In turn: a function, a hosted MCP tool, the computer, the shell and a patch.
  return (
    get(raw, "arguments") ??
    get(raw, "providerData", "arguments") ??
    (actions ? { actions } : get(raw, "action")) ??
    get(raw, "operation")
  );
}

function callOf(item: unknown): unknown[] {
  return [textAt(item, "rawItem", "name") ?? null, argumentsOf(item) ?? null];
}

function requestFor(item: unknown, options: RunOptions): Request {
  const id = callIdOf(item);
  return {
    id,
    call: callOf(item),
    isBatched: false,
    propose: (approvalId) =>
      proposalFor(
        {
          approvalId,
          tool: textAt(item, "toolName") ?? textAt(item, "rawItem", "name"),
          source: textAt(item, "agent", "name"),
          arguments: id ? argumentsOf(item) : undefined,
          edits: "none",
          offers: ["approve", "reject", "reason"],
        },
        options,
      ),
  };
}

function reply(answers: Answer<Request>[]): OpenAiReply[] {
  return answers.map(([{ id, call }, decision]) => {
    const about = { callId: id, call: JSON.stringify(call) };
    if (decision?.action === "approve") return { ...about, approved: true };
    if (decision?.action !== "reject")
      return { ...about, approved: false, message: CANCELLED_TEXT };
    const message = decision.reason ? `${REJECTION} Reason: ${decision.reason}` : REJECTION;
    return { ...about, approved: false, message };
  });
}

function results(run: OpenAiRun): ResultReader<Request> {
  // Some models use a call id again, and one call's result is not the other's.
  const byId = new Map<string, { call?: string; item?: unknown }[]>();
  for (const item of listOf(get(run, "newItems"))) {
    const uses = listIn(byId, callIdOf(item));
    if (get(item, "type") === "tool_call_item") uses.push({ call: JSON.stringify(callOf(item)) });
    if (get(item, "type") === "tool_call_output_item") uses.push({ ...uses.pop(), item });
  }
  return (request, proposal) => {
    const own = JSON.stringify(request.call);
    const item = byId.get(request.id)?.findLast(({ call = own }) => call === own)?.item;
    if (!item) return undefined;
    const output = get(item, "rawItem", "output");
    // A rejection, or a guardrail's message, is written just as a result is.
    if (get(item, "executionStatus") !== "executed") {
      const text = JSON.stringify(output ?? null);
      if (text.includes(`"${REJECTION}`)) return CHOSEN.reject;
      return text.includes(CANCELLED_TEXT) ? WITHDRAWN : UNKNOWN;
    }
    const isError =
      ["failed", "incomplete"].includes(textAt(item, "rawItem", "status") ?? "") ||
      listOf(output).some((one) => get(one, "outcome") && get(one, "outcome", "exitCode") !== 0);
    // A tool's `errorFunction` words a failure as it likes.
    return outcomeOfResult(output, proposal, { isError, mayHideError: true });
  };
}
