import type { Decision } from "../core/decision/decision.js";
import type { Outcome } from "../core/decision/outcome.js";
import { diff } from "../core/json/compare.js";
import { tryReadJson } from "../core/json/read.js";
import { isObject } from "../core/json/value.js";
import type { AdapterOptions, Approvals, Outcomes } from "./shared/approvals.js";
import { get, listOf, textAt } from "./shared/loose.js";
import { proposalFor, repeated } from "./shared/proposal-for.js";
import { byApprovalId, CANCELLED_TEXT, CHOSEN, editedArguments } from "./shared/results.js";
import { outcomeOfResult, refuseLongNumbers, UNKNOWN, WITHDRAWN } from "./shared/results.js";
import { withoutRetry } from "./shared/results.js";

export type * from "./shared/approvals.js";

export interface AiSdkMessage {
  id: string;
  parts: readonly unknown[];
}

/** The parts of what `useChat` returns that the adapter uses. */
export interface AiSdkChat<Message extends AiSdkMessage> {
  messages: readonly Message[];
  status: string;
  setMessages: (update: (messages: Message[]) => Message[]) => void;
  sendMessage: () => Promise<void>;
}

export interface AiSdkOptions extends AdapterOptions {
  /** Only this message's cards, to draw them in place. Default: those of the whole chat. */
  message?: AiSdkMessage;
  /**
   * Lets a person edit unsigned approvals, by rewriting the call in the history. Set it only if the
   * server runs the messages that the browser sends: one that keeps its own copy would run the
   * original. Default: false.
   */
  edits?: boolean;
}

/** Props for `ApprovalQueue`, from the approval parts of a chat. Call it while rendering. */
export function aiSdkApprovals<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  options: AiSdkOptions = {},
): Approvals {
  const last = chat.messages.at(-1);
  const isBusy = chat.status === "submitted" || chat.status === "streaming";
  const proposals: unknown[] = [];
  const outcomes = new Map<string, Outcome>();
  for (const message of options.message ? [options.message] : chat.messages) {
    const isLast = get(message, "id") === get(last, "id");
    const parts = listOf(get(message, "parts"));
    const isUnsent = isLast && parts.some(isUnanswered);
    const seen = new Set<string>();
    for (const part of parts) {
      const id = textAt(part, "approval", "id");
      if (!id || get(part, "approval", "isAutomatic")) continue;
      // Until the stream ends, more of the batch may come.
      if (isLast && isBusy && isRequested(part)) continue;
      const approvalId = `${id} (${seen.size + 1})`;
      proposals.push(seen.has(id) ? repeated(approvalId) : propose(part, id, options));
      const outcome = seen.has(id)
        ? undefined
        : outcomeOf(part, isLast, isLast && (isBusy || isUnsent));
      if (outcome) outcomes.set(id, outcome);
      seen.add(id);
    }
  }
  return {
    proposals,
    outcomes: Object.fromEntries(outcomes),
    onBatch: (decisions) => send(chat, decisions, options),
  };
}

/**
 * Turns down every call that still waits. Call it before sending a new message: version 6 refuses
 * a history with an open approval.
 */
export function withdrawApprovals<Message extends AiSdkMessage>(chat: AiSdkChat<Message>): void {
  chat.setMessages((messages) =>
    messages.map((message) =>
      withParts(message, (part) => ({ ...answered(part, undefined), state: "output-denied" })),
    ),
  );
}

const isRequested = (part: unknown): boolean => get(part, "state") === "approval-requested";

/** The model cannot go on until this part has an answer, from a person or from a browser's tool. */
function isUnanswered(part: unknown): boolean {
  const isClientCall = get(part, "state") === "input-available" && !get(part, "providerExecuted");
  return isRequested(part) || isClientCall;
}

function canEdit(part: unknown, { edits }: AiSdkOptions): boolean {
  if (!edits || get(part, "approval", "signature") || get(part, "providerExecuted")) return false;
  // The server checks an edit by parsing it again, which a schema that transforms would fail.
  const unparsed = get(part, "approval", "inputSchemaInput");
  const changes = unparsed ? diff(tryReadJson(unparsed), tryReadJson(get(part, "input"))) : [];
  return changes.every(({ from }) => from === undefined);
}

// Remembered by part, since a chat renders once for every token.
const finished = new WeakMap<object, Outcome>();
const proposed = new WeakMap<object, { options: unknown[]; proposal: unknown }>();

function propose(part: unknown, approvalId: string, options: AiSdkOptions): unknown {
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
      edits: canEdit(part, options) ? "plain" : "none",
      offers: ["approve", "reject", "reason"],
    },
    options,
  );
  proposed.set(part as object, { options: used, proposal });
  return proposal;
}

function outcomeOf(part: unknown, isLast: boolean, mayStillRun: boolean): Outcome | undefined {
  if (isRequested(part)) return isLast ? undefined : WITHDRAWN;
  if (get(part, "approval", "approved") === false) {
    return get(part, "approval", "reason") === CANCELLED_TEXT ? WITHDRAWN : CHOSEN.reject;
  }
  const state = get(part, "state");
  // The server's own policy has the last word.
  if (state === "output-denied") return { status: "refused" };
  if (state === "output-available" && !get(part, "preliminary")) {
    let outcome = finished.get(part as object);
    outcome ??= withArguments(part, withoutRetry(outcomeOfResult(get(part, "output"))));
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

/**
 * Answers the whole batch in one change and posts it once. `addToolApprovalResponse` cannot carry
 * an edit, and posts nothing unless the host has set `sendAutomaticallyWhen`.
 */
async function send<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  decisions: Decision[],
  options: AiSdkOptions,
): Promise<Outcomes> {
  const refusal = refuseLongNumbers(decisions);
  if (refusal) return refusal;
  const unused = byApprovalId(decisions);
  let isWhole = false;
  chat.setMessages((messages) => {
    const last = messages.at(-1);
    const idOf = (part: unknown): string => textAt(part, "approval", "id") ?? "";
    if (!last?.parts.some((part) => isRequested(part) && unused.has(idOf(part)))) return messages;
    const next = withParts(last, (part) => {
      const decision = unused.get(idOf(part));
      if (editedArguments(decision) && !canEdit(part, options)) return answered(part, undefined);
      unused.delete(idOf(part));
      return answered(part, decision);
    });
    isWhole = !next.parts.some(isUnanswered);
    return [...messages.slice(0, -1), next];
  });
  if (isWhole) await chat.sendMessage();
  return Object.fromEntries([...unused.keys()].map((id) => [id, WITHDRAWN]));
}

function withParts<Message extends AiSdkMessage>(
  message: Message,
  answer: (part: object) => object,
): Message {
  if (!message.parts.some(isRequested)) return message;
  const parts = message.parts.map((part) => (isRequested(part) ? answer(part as object) : part));
  return { ...message, parts };
}

function answered(part: object, decision: Decision | undefined): object {
  const approved = decision?.action === "approve";
  const refusal = decision?.action === "reject" ? decision.reason : CANCELLED_TEXT;
  const reason = approved ? undefined : refusal;
  const approval = { ...(get(part, "approval") as object), approved, ...(reason && { reason }) };
  const input = editedArguments(decision);
  if (!input) return { ...part, state: "approval-responded", approval };
  // The server would parse `inputSchemaInput` in place of the edit. The receipt needs the original.
  const edited = { ...approval, proposedInput: get(part, "input") };
  Reflect.deleteProperty(edited, "inputSchemaInput");
  return { ...part, state: "approval-responded", input, approval: edited };
}
