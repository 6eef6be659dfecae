import { isObject } from "../../core/json/value.js";
import { CHAT_LIMITS, ChatError, tooLarge } from "./chat-error.js";
import { patched } from "./json-patch.js";
import { GUIDE } from "./notices.js";
import { optionalText, readMessages, textField, textOf } from "./read-messages.js";
import type { Call, Transcript } from "./transcript.js";
import { newId, type ChatEvent, type ChatMessage } from "./wire.js";

/** What an event changed: the text of one message, the make-up of the thread, or nothing in sight. */
export type Effect = ChatMessage | "layout" | undefined;

const TEXT_ROLES = ["assistant", "user", "system", "developer"] as const;

/** Writes one run's AG-UI events into a transcript, as `@ag-ui/client` does. */
export class EventReader {
  #transcript: Transcript;
  /** The ids of the calls that the run resumes. */
  #resumed: unknown[];
  /** By subagent, the message or call that a chunk with no id continues. */
  #chunked = new Map<string | undefined, { type: string; id: string; call?: Call }>();

  constructor(transcript: Transcript, resumed: unknown[] = []) {
    this.#transcript = transcript;
    this.#resumed = resumed;
  }

  /** @throws A `ChatError` for a known event that is malformed. An unknown one is ignored. */
  apply(event: ChatEvent): Effect {
    const thread = this.#transcript;
    switch (event.type) {
      case "RUN_STARTED":
        this.#chunked.clear();
        if (!isObject(event.input) || event.input.messages == null) return undefined;
        for (const message of readMessages(event.input.messages))
          if (!thread.has(message.id)) thread.add(message);
        return "layout";
      case "RUN_FINISHED":
        for (const { call } of this.#chunked.values()) if (call) call.isOpen = false;
        return "layout";
      case "TEXT_MESSAGE_START":
      case "TEXT_MESSAGE_CONTENT":
      case "REASONING_MESSAGE_START":
      case "REASONING_MESSAGE_CONTENT":
        return this.#write(textField(event, "messageId"), event);
      case "TEXT_MESSAGE_END":
      case "REASONING_MESSAGE_END":
        annotate(thread.find(textField(event, "messageId")), event);
        return undefined;
      case "TEXT_MESSAGE_CHUNK":
      case "REASONING_MESSAGE_CHUNK":
        return this.#write(this.#continued(event, "messageId").id, event);
      case "TOOL_CALL_START":
        this.#startCall(textField(event, "toolCallId"), event);
        return "layout";
      case "TOOL_CALL_ARGS":
        addArguments(this.#started(event), textField(event, "delta"), event);
        return undefined;
      case "TOOL_CALL_END": {
        const started = Object.assign(this.#started(event), { isOpen: false, isReplayed: false });
        annotate(started.call, event);
        return undefined;
      }
      case "TOOL_CALL_CHUNK": {
        const chunked = this.#continued(event, "toolCallId");
        const effect = chunked.call ? undefined : "layout";
        chunked.call ??= this.#startCall(chunked.id, event);
        const delta = optionalText(event, "delta");
        if (delta !== undefined) addArguments(chunked.call, delta, event);
        return effect;
      }
      case "TOOL_CALL_RESULT": {
        const id = textField(event, "messageId");
        const toolCallId = textField(event, "toolCallId");
        const content = event.content ?? "";
        annotate(thread.add({ id, toolCallId, role: "tool", content, ...origin(event) }), event);
        return "layout";
      }
      case "REASONING_ENCRYPTED_VALUE": {
        const id = textField(event, "entityId");
        const target = event.subtype === "tool-call" ? thread.findCall(id)?.call : thread.find(id);
        if (target) target.encryptedValue = textField(event, "encryptedValue");
        return undefined;
      }
      case "MESSAGES_SNAPSHOT":
        thread.replace(readMessages(event.messages));
        return "layout";
      case "STATE_SNAPSHOT":
        thread.state = event.snapshot;
        return undefined;
      case "STATE_DELTA":
        thread.state = patched(thread.state, event.delta);
        return undefined;
      case "CUSTOM":
        if (event.name !== GUIDE) return undefined;
        thread.add({ id: newId(), role: "activity", activityType: GUIDE, content: event.value });
        return "layout";
      default:
        return undefined;
    }
  }

  #write(id: string, event: ChatEvent): Effect {
    const thread = this.#transcript;
    const isContent = event.type.endsWith("CONTENT");
    const delta = isContent ? textField(event, "delta") : (optionalText(event, "delta") ?? "");
    const role = event.type.startsWith("REASONING")
      ? "reasoning"
      : (TEXT_ROLES.find((one) => one === event.role) ?? "assistant");
    const name = optionalText(event, "name");
    const known = thread.find(id);
    // Text must never be able to rewrite a tool's result, from which a card is drawn.
    if (known?.role === "tool" || known?.role === "activity") return undefined;
    const message = known ?? thread.add({ id, role, ...(name && { name }), ...origin(event) });
    message.content = grown(textOf(message), delta);
    annotate(message, event);
    return delta ? message : undefined;
  }

  #continued(event: ChatEvent, field: string): { id: string; call?: Call } {
    const subagent = optionalText(event, "subagentRunId");
    const last = this.#chunked.get(subagent);
    const id = optionalText(event, field);
    if (last?.type === event.type && (id ?? last.id) === last.id) return last;
    if (last?.call) last.call.isOpen = false;
    const next = { type: event.type, id: textField(event, field) };
    this.#chunked.set(subagent, next);
    return next;
  }

  #startCall(id: string, event: ChatEvent): Call {
    const thread = this.#transcript;
    const name = textField(event, "toolCallName");
    let started = thread.findCall(id);
    // A resumed run may announce its call again. Any other use of the id must leave the old call as it was.
    const isAnswered = started?.result && !thread.isPlaceholder(started.result);
    const isCurrent = started?.turn === thread.turn || this.#resumed.includes(id);
    if (isCurrent && started?.call.function.name === name && !isAnswered) {
      started.isReplayed ||= !started.isOpen;
    } else {
      const parentId = optionalText(event, "parentMessageId") || id;
      const parent = thread.find(parentId);
      const owner =
        parent?.role === "assistant" && !parent.toolCalls?.some((one) => one.id === id)
          ? parent
          : thread.add({ id: parent ? newId() : parentId, role: "assistant", ...origin(event) });
      started = thread.addCall({ id, type: "function", function: { name, arguments: "" } }, owner);
    }
    started.isOpen = true;
    annotate(started.call, event);
    return started;
  }

  #started(event: ChatEvent): Call {
    const started = this.#transcript.findCall(textField(event, "toolCallId"));
    if (started) return started;
    throw new ChatError("unreadable", `${event.type} came before its TOOL_CALL_START.`);
  }
}

function addArguments(started: Call, delta: string, event: ChatEvent): void {
  const called = started.call.function;
  called.arguments = grown(started.isReplayed ? "" : called.arguments, delta);
  started.isReplayed = false;
  annotate(started.call, event);
}

function grown(text: string, delta: string): string {
  if (text.length + delta.length > CHAT_LIMITS.event) throw tooLarge();
  return text + delta;
}

/** Agents keep their own notes here, such as a provider's signature, and expect them back. */
function annotate(target: Pick<ChatMessage, "metadata"> | undefined, event: ChatEvent): void {
  if (target && isObject(event.metadata))
    target.metadata = { ...target.metadata, ...event.metadata };
}

function origin(event: ChatEvent): Pick<ChatMessage, "subagentRunId"> {
  const subagentRunId = optionalText(event, "subagentRunId");
  return subagentRunId === undefined ? {} : { subagentRunId };
}
