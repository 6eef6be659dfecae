import { listIn } from "../../adapters/shared/maps.js";
import { isOutcomeReport } from "./outcome-report.js";
import { textOf } from "./read-messages.js";
import type { ChatMessage, ToolCall } from "./wire.js";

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

/**
 * The messages and state of a thread. Messages change in place, so a token costs the same however
 * long the thread is.
 */
export class Transcript {
  state: unknown = {};
  /** All but the results of known calls, which are kept with their calls. */
  entries: ChatMessage[] = [];
  /** How many messages the person has sent. */
  turn = 0;
  #messages = new Map<string, ChatMessage>();
  #places = new Map<string | undefined, number>();
  /** Oldest first. Some models number their calls afresh in each reply. */
  #callsById = new Map<string | undefined, Call[]>();
  #placeholders = new Set<string>();
  #calls = new Map<ToolCall, Call>();

  /**
   * Copies of the messages, each result right after its call, as model providers require. A call
   * that was cut short is left out: its arguments must never be taken for whole ones. So is an
   * unanswered one that was made again.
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
    const marked = this.#placeholders;
    return marked.size > 0 && marked.has(result.toolCallId + textOf(result));
  }

  has(messageId: string | undefined): boolean {
    return this.#places.has(messageId);
  }

  find(messageId: string): ChatMessage | undefined {
    return this.#messages.get(messageId);
  }

  addCall(call: ToolCall, owner: ChatMessage): Call {
    (owner.toolCalls ??= []).push(call);
    return this.#index(call, owner, this.#places.get(owner.id) ?? 0);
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
    if (message.role === "user") this.turn++;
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
    this.turn = 0;
    for (const message of [undefined, ...messages]) {
      if (message) this.add(message);
      for (const own of keptAfter.get(message?.id)?.splice(0) ?? []) this.add(own);
    }
  }

  #index(call: ToolCall, owner: ChatMessage, place: number): Call {
    const entry = { call, owner, place, turn: this.turn };
    listIn(this.#callsById, call.id).push(entry);
    this.#calls.set(call, entry);
    return entry;
  }

  #isRepeated(one: Call): boolean {
    if (one.result) return false;
    const same = this.callsWith(one.call.id);
    return signatureOf(same[same.indexOf(one) + 1]) === signatureOf(one);
  }
}

/** The same for two calls that ask the same of one tool. */
export function signatureOf(found: Call | undefined): string | undefined {
  return found && `${found.call.function.name} ${found.call.function.arguments}`;
}
