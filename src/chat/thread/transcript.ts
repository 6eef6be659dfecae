import { isObject } from "../../core/json/value.js";
import { CHAT_LIMITS, ChatError, tooLarge } from "./chat-error.js";
import { patched } from "./json-patch.js";
import { GUIDE } from "./notices.js";
import { isOutcomeReport } from "./outcome-report.js";
import { optionalText, readMessages, textField, textOf } from "./read-messages.js";
import { newId, type ChatEvent, type ChatMessage, type ToolCall } from "./wire.js";

/** A tool call with the message that holds it, and its result. */
export interface Call {
  call: ToolCall;
  owner: ChatMessage;
  result?: ChatMessage;
  /** Its arguments have begun and not ended. */
  isOpen?: boolean;
  /** It was started again, so its next arguments replace the old ones. */
  isReplayed?: boolean;
  /** How many messages the person had sent when it was made. */
  turn: number;
  /** Where its message is among the entries. */
  place: number;
}

/** What an event changed: the text of one message, the make-up of the thread, or nothing in sight. */
export type Effect = ChatMessage | "layout" | undefined;

const TEXT_ROLES = ["assistant", "user", "system", "developer"] as const;

/**
 * The messages and state of a thread, built from AG-UI events as `@ag-ui/client` builds them.
 * Messages change in place, so a token costs the same however long the thread is.
 */
export class Transcript {
  state: unknown = {};
  /** All but the results of known calls, which are kept with their calls. */
  entries: ChatMessage[] = [];
  /** The ids of the calls that the present run resumes. */
  resumed: (string | undefined)[] = [];
  #messages = new Map<string, ChatMessage>();
  #places = new Map<string | undefined, number>();
  /** Oldest first. Some models number their calls afresh in each reply. */
  #callsById = new Map<string | undefined, Call[]>();
  #placeholders = new Set<string>();
  #calls = new Map<ToolCall, Call>();
  /** By subagent, the message or call that a chunk with no id continues. */
  #chunked = new Map<string | undefined, { type: string; id: string; call?: Call }>();
  #turn = 0;

  /**
   * Copies of the messages, each result right after its call, as model providers require. A call
   * that was cut short is left out: its arguments must never be taken for whole ones. So
   * is an unanswered one that was made again.
   */
  copy(): ChatMessage[] {
    return this.entries.flatMap((message) => {
      const { toolCalls: all, ...rest } = message;
      if (!all?.length) return { ...message };
      const calls = this.callsOf(message).filter((one) => !one.isOpen && !this.#isRepeated(one));
      if (calls.length === 0) return rest.content ? rest : [];
      const toolCalls = calls.map(({ call }) => ({ ...call, function: { ...call.function } }));
      return [{ ...rest, toolCalls }, ...calls.flatMap(({ result }) => result ?? [])];
    });
  }

  callsOf(message: ChatMessage): Call[] {
    return message.toolCalls?.flatMap((call) => this.#calls.get(call) ?? []) ?? [];
  }

  /** The latest call with an id, as things stood at a message, if that is given and still here. */
  findCall(id: string | undefined, atMessageId?: string): Call | undefined {
    const calls = this.callsWith(id);
    const end = this.#places.get(atMessageId) ?? Infinity;
    let at = calls.length - 1;
    while (at > 0 && (calls[at] as Call).place > end) at--;
    return calls[at];
  }

  callsWith(id: string | undefined): readonly Call[] {
    return this.#callsById.get(id) ?? [];
  }

  /** A result that came before its call's interrupt only holds the place of the real one. */
  markPlaceholder(result: ChatMessage): void {
    this.#placeholders.add(result.toolCallId + textOf(result));
  }

  isPlaceholder(result: ChatMessage): boolean {
    return (
      this.#placeholders.size > 0 && this.#placeholders.has(result.toolCallId + textOf(result))
    );
  }

  has(messageId: string | undefined): boolean {
    return this.#places.has(messageId);
  }

  add(message: ChatMessage): ChatMessage {
    const answered = message.role === "tool" && this.findCall(message.toolCallId);
    if (answered) Object.assign(answered, { result: message, isOpen: false });
    else this.entries.push(message);
    const place = this.entries.length - 1;
    if (!this.has(message.id)) {
      this.#messages.set(message.id, message);
      this.#places.set(message.id, place);
    }
    if (message.role === "user") this.#turn++;
    for (const call of message.toolCalls ?? []) this.#index(call, message, place);
    return message;
  }

  /** Takes the host's list in place of ours, keeping the guides, reasoning and reports that it does not track. */
  replace(given: ChatMessage[]): void {
    // A report that comes back without its name would be drawn, and its card be live after a reload.
    const reports = new Map(this.entries.filter(isOutcomeReport).map((one) => [textOf(one), one]));
    const messages = given.map((message) => {
      const own = message.role === "user" && reports.get(textOf(message));
      if (own) reports.delete(textOf(own));
      return own ? { ...own, id: message.id } : message;
    });
    const dropped = new Set(reports.values());
    const roles = new Set(messages.map(({ role }) => role));
    const ids = new Set(messages.map(({ id }) => id));
    const keptAfter = new Map<string | undefined, ChatMessage[]>();
    let kept: ChatMessage[] = [];
    keptAfter.set(undefined, kept);
    for (const message of this.entries) {
      const isOurs = message.role === "activity" || message.role === "reasoning";
      if (ids.has(message.id)) keptAfter.set(message.id, (kept = []));
      else if (dropped.has(message) || (isOurs && !roles.has(message.role))) kept.push(message);
    }
    this.entries = [];
    for (const index of [this.#messages, this.#places, this.#callsById, this.#calls]) index.clear();
    this.#turn = 0;
    for (const message of [undefined, ...messages]) {
      if (message) this.add(message);
      for (const own of keptAfter.get(message?.id)?.splice(0) ?? []) this.add(own);
    }
  }

  /** @throws A `ChatError` for a known event that is malformed. An unknown one is ignored. */
  apply(event: ChatEvent): Effect {
    switch (event.type) {
      case "RUN_STARTED":
        this.#chunked.clear();
        if (!isObject(event.input) || event.input.messages == null) return undefined;
        for (const message of readMessages(event.input.messages))
          if (!this.has(message.id)) this.add(message);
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
        annotate(this.#messages.get(textField(event, "messageId")), event);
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
        annotate(this.add({ id, toolCallId, role: "tool", content, ...origin(event) }), event);
        return "layout";
      }
      case "REASONING_ENCRYPTED_VALUE": {
        const id = textField(event, "entityId");
        const target =
          event.subtype === "tool-call" ? this.findCall(id)?.call : this.#messages.get(id);
        if (target) target.encryptedValue = textField(event, "encryptedValue");
        return undefined;
      }
      case "MESSAGES_SNAPSHOT":
        this.replace(readMessages(event.messages));
        return "layout";
      case "STATE_SNAPSHOT":
        this.state = event.snapshot;
        return undefined;
      case "STATE_DELTA":
        this.state = patched(this.state, event.delta);
        return undefined;
      case "CUSTOM":
        if (event.name !== GUIDE) return undefined;
        this.add({ id: newId(), role: "activity", activityType: GUIDE, content: event.value });
        return "layout";
      default:
        return undefined;
    }
  }

  #write(id: string, event: ChatEvent): Effect {
    const isContent = event.type.endsWith("CONTENT");
    const delta = isContent ? textField(event, "delta") : (optionalText(event, "delta") ?? "");
    const role = event.type.startsWith("REASONING")
      ? "reasoning"
      : (TEXT_ROLES.find((one) => one === event.role) ?? "assistant");
    const name = optionalText(event, "name");
    const known = this.#messages.get(id);
    // Text must never be able to rewrite a tool's result, from which a card is drawn.
    if (known?.role === "tool" || known?.role === "activity") return undefined;
    const message = known ?? this.add({ id, role, ...(name && { name }), ...origin(event) });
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
    const name = textField(event, "toolCallName");
    let started = this.findCall(id);
    // A resumed run may announce its call again. Any other use of the id must leave the old call as it was.
    const isAnswered = started?.result && !this.isPlaceholder(started.result);
    const isCurrent = started?.turn === this.#turn || this.resumed.includes(id);
    if (isCurrent && started?.call.function.name === name && !isAnswered) {
      started.isReplayed ||= !started.isOpen;
    } else {
      const parentId = optionalText(event, "parentMessageId") || id;
      const parent = this.#messages.get(parentId);
      const owner =
        parent?.role === "assistant" && !parent.toolCalls?.some((one) => one.id === id)
          ? parent
          : this.add({ id: parent ? newId() : parentId, role: "assistant", ...origin(event) });
      const call: ToolCall = { id, type: "function", function: { name, arguments: "" } };
      (owner.toolCalls ??= []).push(call);
      started = this.#index(call, owner, this.#places.get(owner.id) ?? 0);
    }
    started.isOpen = true;
    annotate(started.call, event);
    return started;
  }

  #index(call: ToolCall, owner: ChatMessage, place: number): Call {
    const entry = { call, owner, place, turn: this.#turn };
    const same = this.#callsById.get(call.id) ?? [];
    same.push(entry);
    this.#calls.set(call, entry);
    this.#callsById.set(call.id, same);
    return entry;
  }

  #isRepeated(one: Call): boolean {
    if (one.result) return false;
    const same = this.callsWith(one.call.id);
    return signatureOf(same[same.indexOf(one) + 1]) === signatureOf(one);
  }

  #started(event: ChatEvent): Call {
    const started = this.findCall(textField(event, "toolCallId"));
    if (started) return started;
    throw new ChatError("unreadable", `${event.type} came before its TOOL_CALL_START.`);
  }
}

/** The same for two calls that ask the same of one tool. */
export function signatureOf(found: Call | undefined): string | undefined {
  return found && `${found.call.function.name} ${found.call.function.arguments}`;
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
