import { listIn } from "../../adapters/shared/maps.js";
import { isObject } from "../../core/json/value.js";
import type { InterruptCards, Interruption } from "./interrupt-cards.js";
import {
  readInterruptList,
  readMessages,
  readObjects,
  textField,
  textOf,
} from "./read-messages.js";
import type { StoredThread } from "./settings.js";
import type { Transcript } from "./transcript.js";
import type { ChatHistory, ChatMessage, ResumeEntry, StoredInterrupt } from "./wire.js";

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
  const interrupts: StoredInterrupt[] = readInterruptList(history.interrupts ?? []);
  const answers = new Map<string, ResumeEntry[]>();
  for (const entry of readObjects(history.resume ?? [], "resume"))
    listIn(answers, textField(entry, "interruptId")).push(entry as unknown as ResumeEntry);
  into.replace(messages);
  into.state = history.state ?? {};

  // Ids can repeat. Askings take their answers in order, and the last ones take the last calls.
  const askings = new Map<string, StoredInterrupt[]>();
  const byCall = new Map<string | undefined, StoredInterrupt[]>();
  for (const interrupt of interrupts) {
    listIn(askings, interrupt.id).push(interrupt);
    listIn(byCall, interrupt.toolCallId).push(interrupt);
  }
  const answered: Restored["answered"] = [];
  const waiting: StoredInterrupt[] = [];
  for (const interrupt of interrupts) {
    const { id, toolCallId, staleResult } = interrupt;
    const left = listIn(askings, id).length;
    const given = listIn(answers, id);
    const answer = given.splice(0, Math.max(1, given.length - left + 1)).at(-1);
    listIn(askings, id).pop();
    const calls = into.callsWith(toolCallId);
    const guessed = calls.at(-listIn(byCall, toolCallId).length) ?? calls[0];
    listIn(byCall, toolCallId).pop();
    const afterMessageId = [interrupt.afterMessageId, guessed?.owner.id].find((one) =>
      into.has(one),
    );
    const result = into.findCall(toolCallId, afterMessageId)?.result;
    if (answer || left > 1 || (result && textOf(result) !== staleResult))
      answered.push([{ interrupts: [interrupt], afterMessageId }, answer]);
    else waiting.push(interrupt);
  }
  if (waiting.length === 0) return { answered };
  const afterMessageId = into.entries.at(-1)?.id;
  const runId = history.runId ?? undefined;
  return { answered, waiting: { interrupts: waiting, runId, afterMessageId } };
}

/** A copy that later events cannot change. `reports` are those that the thread does not have yet. */
export function historyOf(
  transcript: Transcript,
  interruptions: InterruptCards[],
  reports: ChatMessage[],
): ChatHistory {
  return {
    messages: [...transcript.copy(), ...reports],
    interrupts: interruptions.flatMap((cards) => cards.stored()),
    resume: interruptions.flatMap(({ answers }) => [...answers.values()]),
    runId: interruptions.at(-1)?.runId,
    state: transcript.state,
  };
}
