import { isObject } from "../../core/json/value.js";
import type { InterruptCards, Interruption } from "./interrupt-cards.js";
import { checkInterrupts, readMessages, readObjects, textField } from "./read-messages.js";
import type { StoredThread } from "./settings.js";
import type { Transcript } from "./transcript.js";
import type { ChatHistory, Interrupt, ResumeEntry } from "./wire.js";

type StoredInterrupt = Interrupt & { afterMessageId?: string };

export interface Restored {
  /** Each interrupt that was answered, with its answer if the host kept it. */
  answered: [Interruption, ResumeEntry | undefined][];
  waiting?: Interruption;
}

export function asHistory(stored: StoredThread): ChatHistory {
  return stored == null || Array.isArray(stored)
    ? { messages: stored ?? [] }
    : (stored as ChatHistory);
}

/** Fills a transcript from the host's history. It is checked whole first, so a bad one leaves nothing. */
export function restore(stored: StoredThread, threadId: string, into: Transcript): Restored {
  const history = asHistory(stored);
  if (!isObject(history)) throw new TypeError("It must be an object, or a list of messages.");
  if ((history.threadId ?? threadId) !== threadId) throw new Error("It names another thread.");
  const messages = readMessages(history.messages);
  const interrupts: StoredInterrupt[] = checkInterrupts(history.interrupts ?? []);
  const answers = new Map(
    readObjects(history.resume ?? [], "resume").map((entry) => [
      textField(entry, "interruptId"),
      entry as unknown as ResumeEntry,
    ]),
  );
  into.replace(messages);
  into.state = history.state ?? {};

  const answered: Restored["answered"] = [];
  const waiting: StoredInterrupt[] = [];
  for (const interrupt of interrupts) {
    const { id, toolCallId, afterMessageId } = interrupt;
    if (answers.has(id) || into.findCall(toolCallId)?.result)
      answered.push([{ interrupts: [interrupt], afterMessageId }, answers.get(id)]);
    else waiting.push(interrupt);
  }
  if (waiting.length === 0) return { answered };
  const afterMessageId = into.entries.at(-1)?.id;
  const runId = history.runId ?? undefined;
  return { answered, waiting: { interrupts: waiting, runId, afterMessageId } };
}

/** A copy that later events cannot change. */
export function historyOf(transcript: Transcript, interruptions: InterruptCards[]): ChatHistory {
  const latest = new Map(
    interruptions.flatMap(({ interrupts, afterMessageId, answers }) =>
      interrupts.map((one) => [one.id, { ...one, afterMessageId, answer: answers.get(one.id) }]),
    ),
  );
  return {
    messages: transcript.copy(),
    interrupts: [...latest.values()].map(({ answer: _answer, ...interrupt }) => interrupt),
    resume: [...latest.values()].flatMap(({ answer }) => answer ?? []),
    runId: interruptions.at(-1)?.runId,
    state: transcript.state,
  };
}
