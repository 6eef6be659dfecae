import { WITHDRAWN } from "../../core/decision/outcome.js";
import type { Decision } from "../../core/decision/decision.js";
import type { Outcomes } from "../shared/approvals.js";
import { byApprovalId, CANCELLED_TEXT, LOST_TEXT } from "../shared/decisions.js";
import { editedArguments, refuseLongNumbers } from "../shared/decisions.js";
import { get, textAt } from "../shared/loose.js";
import { takesEdits, isRequested, isUnanswered, wasCancelled } from "./parts.js";
import type { AiSdkChat, AiSdkMessage, AiSdkOptions } from "./types.js";

export const isBusy = ({ status }: { status: string }): boolean =>
  status === "submitted" || status === "streaming";

/**
 * Answers the whole batch in one change and posts it once. `addToolApprovalResponse` cannot carry
 * an edit, and posts nothing unless the host has set `sendAutomaticallyWhen`.
 */
export async function send<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  decisions: Decision[],
  options: AiSdkOptions,
): Promise<Outcomes> {
  const refusal = refuseLongNumbers(decisions, options);
  if (refusal) return refusal;
  const unused = byApprovalId(decisions);
  const idOf = (part: unknown): string => textAt(part, "approval", "id") ?? "";
  const isWhole = answerLast(
    chat,
    ({ parts }) => parts.some((part) => isRequested(part) && unused.has(idOf(part))),
    (part) => {
      const decision = unused.get(idOf(part));
      if (editedArguments(decision) && !takesEdits(part, options)) return undefined;
      unused.delete(idOf(part));
      return decision;
    },
  );
  if (isWhole) await chat.sendMessage();
  return Object.fromEntries([...unused.keys()].map((id) => [id, WITHDRAWN]));
}

/** Cancels a batch in which nothing can be approved. Once a message, or an agent could loop. */
export function cancelPause<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  paused: unknown,
): void {
  const isDue = (last: Message): boolean => last === paused && !last.parts.some(wasCancelled);
  if (answerLast(chat, isDue, () => undefined)) void chat.sendMessage();
}

/** Answers the last message's requests, if it is due. Tells whether the model can then go on. */
function answerLast<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  isDue: (last: Message) => boolean,
  decisionOn: (part: object) => Decision | undefined,
): boolean {
  let isWhole = false;
  chat.setMessages((messages) => {
    const last = messages.at(-1);
    if (!last || !isDue(last)) return messages;
    const next = withParts(last, isRequested, (part) => answered(part, decisionOn(part)));
    isWhole = !next.parts.some(isUnanswered);
    return [...messages.slice(0, -1), next];
  });
  return isWhole;
}

/**
 * Turns down every call that still waits, and closes those whose reply was lost. Call it before
 * sending a new message: the SDK, or the provider, refuses a history in which a call has no result.
 */
export function withdrawApprovals<Message extends AiSdkMessage>(chat: AiSdkChat<Message>): void {
  const isOpen = (part: unknown): boolean =>
    isRequested(part) || (get(part, "state") === "approval-responded" && !isBusy(chat));
  chat.setMessages((messages) => messages.map((message) => withParts(message, isOpen, closed)));
}

function closed(part: object): object {
  if (get(part, "approval", "approved") === true)
    return { ...part, state: "output-error", errorText: LOST_TEXT };
  return { ...(isRequested(part) ? answered(part, undefined) : part), state: "output-denied" };
}

function withParts<Message extends AiSdkMessage>(
  message: Message,
  isDue: (part: unknown) => boolean,
  change: (part: object) => object,
): Message {
  if (!message.parts.some(isDue)) return message;
  const parts = message.parts.map((part) => (isDue(part) ? change(part as object) : part));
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
