import { createListeners } from "../../core/decision/listeners.js";
import { Conversation } from "./conversation.js";
import { asHistory } from "./history.js";
import { callHost, type StoredThread, type ThreadSettings } from "./settings.js";
import { newId } from "./wire.js";

function givenThread({ threadId, history }: ThreadSettings): string | undefined {
  const named = typeof history === "function" ? undefined : asHistory(history).threadId;
  return threadId || named || undefined;
}

/** Which thread a widget shows. Each has a `Conversation` of its own, so nothing passes between them. */
export class Session {
  #settings!: ThreadSettings;
  #conversation?: Conversation;
  #listeners = createListeners();
  #isOpen = false;
  /** The last thread that the host asked for. */
  #asked?: string;
  /** Who began the thread. Only one of the host's can have a history to fetch. */
  #origin: "host" | "widget" | "person" = "host";
  /** The host has been told of a thread of ours, or asked for the history of one of its own. */
  #hasCalledHost = false;
  /** What was typed and not sent in the threads that were left, by their ids. */
  #drafts = new Map<string, string>();
  #owners = new WeakMap<object, string>();

  subscribe = (listener: () => void): (() => void) =>
    this.#listeners.subscribe(undefined, listener);

  /** The first call makes the first thread. It starts nothing, so it is safe in a render. */
  current(settings: ThreadSettings): Conversation {
    if (this.#conversation) return this.#conversation;
    this.#take(settings);
    return this.#make((this.#asked = givenThread(settings)), "widget");
  }

  configure(settings: ThreadSettings): void {
    const shown = this.current(settings);
    const { outcomes } = this.#settings;
    this.#take(settings);
    const asked = givenThread(settings);
    const hasMoved = asked !== this.#asked && asked !== shown.threadId;
    this.#asked = asked;
    if (hasMoved && (asked !== undefined || this.#origin === "host" || !shown.isEmpty))
      this.#show(asked, "widget");
    else if (this.#isOpen) {
      this.#load(shown);
      if (settings.outcomes !== outcomes) shown.refresh();
    }
  }

  open(): void {
    this.#isOpen = true;
    const conversation = this.#conversation;
    if (!conversation) return;
    conversation.open();
    this.#load(conversation);
    if (this.#origin === "host" || this.#hasCalledHost) return;
    this.#hasCalledHost = true;
    callHost(this.#settings.onThreadChange, conversation.threadId);
  }

  close(): void {
    this.#isOpen = false;
    this.#conversation?.close();
  }

  startNew(): void {
    this.#show(undefined, "person");
  }

  #take(settings: ThreadSettings): void {
    const { onHistoryChange: save } = settings;
    this.#settings = {
      ...settings,
      onHistoryChange:
        save &&
        ((history) => {
          this.#owners.set(history.messages, history.threadId);
          save(history);
        }),
    };
  }

  #show(threadId: string | undefined, by: "widget" | "person"): void {
    const left = this.#conversation;
    left?.close();
    if (left) this.#drafts.set(left.threadId, left.draft);
    const shown = this.#make(threadId, by);
    shown.keepDraft(this.#drafts.get(shown.threadId) ?? "");
    if (this.#isOpen) this.open();
    this.#listeners.notify("");
  }

  #make(threadId: string | undefined, by: "widget" | "person"): Conversation {
    this.#origin = threadId === undefined ? by : "host";
    this.#hasCalledHost = false;
    const hasHistory = this.#origin === "host" && this.#settings.history != null;
    this.#conversation = new Conversation(threadId ?? newId(), () => this.#settings, hasHistory);
    return this.#conversation;
  }

  #load(conversation: Conversation): void {
    const { history } = this.#settings;
    const { threadId } = conversation;
    if (!conversation.isEmpty || this.#origin === "person") return;
    if (typeof history !== "function") {
      if (this.#belongsTo(history, threadId)) conversation.load(() => history);
    } else if (this.#origin === "host" && !this.#hasCalledHost) {
      this.#hasCalledHost = true;
      conversation.load((signal) => history(threadId, { signal }));
    }
  }

  /** A host that changes `threadId` may pass the old thread's history for a render or two. */
  #belongsTo(stored: StoredThread, threadId: string): boolean {
    const { threadId: named, messages, interrupts } = asHistory(stored);
    // What is not a history at all is loaded too, to be reported.
    if (!Array.isArray(messages)) return true;
    if (messages.length === 0 && !interrupts?.length) return false;
    const owner = named ?? this.#owners.get(messages) ?? threadId;
    this.#owners.set(messages, owner);
    return owner === threadId;
  }
}
