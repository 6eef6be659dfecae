import type { Outcomes } from "../../adapters/shared/approvals.js";
import type { Decision } from "../../core/decision/decision.js";
import type { Outcome } from "../../core/decision/outcome.js";
import { nonBlank } from "../../core/form/fields/hints.js";
import { member, type Json } from "../../core/json/value.js";
import { ChatError } from "./chat-error.js";
import { EventReader } from "./event-reader.js";
import { interruptionIn, type InterruptCards, type Interruption } from "./interrupt-cards.js";
import { readUnavailable, UNAVAILABLE, type Unavailable } from "./notices.js";
import type { Redraws } from "./redraws.js";
import type { Transcript } from "./transcript.js";
import { newId, type ChatEvent } from "./wire.js";

export type Reply = Outcomes | Outcome;

export const NOT_SENT: Outcome = { status: "refused", retryable: true };

/** What began a run. With neither, it carries reports on cards. */
export interface Cause {
  /** The message that the person sent. */
  text?: string;
  resumed?: { cards: InterruptCards; decisions: Decision[]; settle: (reply: Reply) => void };
}

/** Takes one run's events into the thread, and remembers how far it came. */
export class ActiveRun implements Cause {
  readonly id = newId();
  readonly text: Cause["text"];
  readonly resumed: Cause["resumed"];
  /** The ids of the messages that it is writing, and of the calls that it has made. */
  readonly texts = new Set<unknown>();
  readonly calls = new Set<unknown>();
  hasHeard = false;
  /** The agent has said or done something, beyond starting. */
  hasOutput = false;
  /** The agent's side ended it early. */
  wasCancelled = false;
  notice?: { unavailable?: Unavailable };
  raised?: Interruption;

  #transcript: Transcript;
  #reader: EventReader;
  #redraws: Redraws;

  constructor({ text, resumed }: Cause, transcript: Transcript, redraws: Redraws) {
    this.text = text;
    this.resumed = resumed;
    this.#transcript = transcript;
    const calls = resumed?.cards.interrupts.map(({ toolCallId }) => toolCallId);
    this.#reader = new EventReader(transcript, calls);
    this.#redraws = redraws;
  }

  /** @throws A `ChatError`, which ends the run. */
  hear(event: ChatEvent): void {
    const { type } = event;
    const redraws = this.#redraws;
    this.hasHeard = true;
    if (type === "RUN_ERROR") {
      const detail = nonBlank(event.message as Json);
      throw new ChatError("agent", detail ?? "The agent reported an error.", { detail });
    }
    const effect = this.#reader.apply(event);
    if (effect && type !== "RUN_STARTED") this.hasOutput = true;
    if (type === "TOOL_CALL_START" || type === "TOOL_CALL_CHUNK") this.calls.add(event.toolCallId);
    if (type === "TEXT_MESSAGE_END" && this.texts.delete(event.messageId)) redraws.noteView();
    if (type === "CUSTOM" && event.name === UNAVAILABLE) {
      this.notice = { unavailable: readUnavailable(event.value) };
      redraws.noteView();
    }
    if (type === "RUN_FINISHED") {
      this.raised = interruptionIn(event, this.id, this.#transcript);
      this.wasCancelled = member(event.outcome as Json, "type") === "cancelled";
    }
    if (effect === "layout") redraws.noteView();
    else if (effect) {
      redraws.noteText(effect);
      if (!this.texts.has(effect.id)) redraws.noteView();
      this.texts.add(effect.id);
    }
  }
}
