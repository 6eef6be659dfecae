import { readInterrupts, type InterruptBatch, type Resumed } from "../../adapters/ag-ui/batch.js";
import type { Outcomes, Tools } from "../../adapters/shared/approvals.js";
import type { Decision } from "../../core/decision/decision.js";
import { allowsRetry } from "../../core/decision/outcome.js";
import { nonBlank } from "../../core/form/fields/hints.js";
import { member, type Json } from "../../core/json/value.js";
import { parseProposal, type ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Ledger } from "./ledger.js";
import { checkInterrupts, textOf } from "./read-messages.js";
import type { Transcript } from "./transcript.js";
import type { ChatEvent, ChatMessage, Interrupt, ResumeEntry } from "./wire.js";

export interface Interruption {
  interrupts: Interrupt[];
  /** The run that they ended. */
  runId?: string;
  afterMessageId?: string;
}

/** The interrupts of a `RUN_FINISHED`, if it has any. */
export function interruptionIn(
  event: ChatEvent,
  ownRunId: string,
  { entries }: Transcript,
): Interruption | undefined {
  const outcome = event.outcome as Json;
  if (member(outcome, "type") !== "interrupt") return undefined;
  const interrupts = checkInterrupts(member(outcome, "interrupts"));
  const runId = nonBlank(event.runId as Json) ?? ownRunId;
  if (interrupts.length === 0) return undefined;
  return { interrupts, runId, afterMessageId: entries.at(-1)?.id };
}

/** The cards for the interrupts that ended one run. Their values are fixed when it ends. */
export class InterruptCards {
  readonly ledger: Ledger;
  readonly interrupts: Interrupt[];
  readonly afterMessageId?: string;
  readonly proposals: unknown[];
  readonly parsed: ParsedProposal[];
  runId?: string;
  /** What was sent for each interrupt, by its id. */
  readonly answers = new Map<string, ResumeEntry>();
  /** The interrupts that the next resume must address. */
  #batch: InterruptBatch;
  #transcript: Transcript;
  #decisions: readonly Decision[] = [];
  /** Results from before the answer, such as "awaiting approval". They say nothing of what came of it. */
  #earlier: ChatMessage[] = [];
  /** The calls whose results are final. A later call may use the same id. */
  #settled = new Set<string | undefined>();

  constructor(given: Interruption, transcript: Transcript, ledger: Ledger, tools?: Tools) {
    this.ledger = ledger;
    this.interrupts = given.interrupts;
    this.runId = given.runId;
    this.afterMessageId = given.afterMessageId;
    this.#transcript = transcript;
    const toolCalls = given.interrupts.flatMap(({ toolCallId }) => {
      const found = transcript.findCall(toolCallId);
      if (!found?.isOpen) return found?.call ?? [];
      // Arguments that never ended may read as JSON and still be incomplete.
      return { ...found.call, function: { ...found.call.function, arguments: "{" } };
    });
    const messages = [{ role: "assistant", toolCalls }];
    this.#batch = readInterrupts(given.interrupts, messages, { tools, exactNumbers: true });
    this.proposals = this.#batch.proposals;
    this.parsed = this.proposals.map(parseProposal);
  }

  isWaiting(): boolean {
    return this.parsed.some((proposal) => this.ledger.isWaiting(proposal));
  }

  /** The entries to send. Whatever was not decided is cancelled, and its card closes. */
  answer(decisions: readonly Decision[]): ResumeEntry[] {
    const resume = this.#batch.resume(decisions);
    this.#decisions = decisions;
    this.#earlier.push(...this.#results());
    for (const entry of resume) this.answers.set(entry.interruptId, entry);
    for (const proposal of this.parsed) this.ledger.withdraw(proposal);
    return resume;
  }

  /** The answer was turned away, so the interrupts are still open. */
  takeBack(): void {
    this.answers.clear();
    this.#decisions = [];
  }

  /** Records what the results say so far. One can come late, even in another run. */
  catchUp(): void {
    if (this.answers.size > 0) this.record(this.#outcomes("running"));
  }

  /** The outcomes when the answering run is over. */
  conclude(isFinished: boolean): Outcomes {
    const outcomes = this.#outcomes(isFinished ? "finished" : "broken");
    for (const { toolCallId } of this.#results()) this.#settled.add(toolCallId);
    // However the run ended, an approved call with no result may or may not have run.
    const silent = this.#batch.members
      .filter(({ toolCallId }) => toolCallId && !this.#settled.has(toolCallId))
      .map(({ approvalId }) => approvalId);
    const broken = Object.entries(this.#outcomes("broken"));
    return { ...outcomes, ...Object.fromEntries(broken.filter(([id]) => silent.includes(id))) };
  }

  record(outcomes: Outcomes): void {
    for (const proposal of this.parsed) this.ledger.recordFrom(outcomes, proposal);
  }

  /**
   * When an agent refuses the values and asks the same thing again, the same cards open again, with
   * their edits. Gives their outcomes, or nothing if `next` asks anything else.
   */
  askAgain(next: InterruptCards): Outcomes | undefined {
    const askedAgain = next.parsed.map(({ approvalId = "" }) => approvalId);
    const outcomes = this.#outcomes("finished", askedAgain);
    const known = new Set(this.parsed.map(({ identity }) => identity));
    const isSame = next.parsed.every(
      ({ identity, approvalId = "" }) => known.has(identity) && allowsRetry(outcomes[approvalId]),
    );
    if (!isSame) return undefined;
    this.#batch = next.#batch;
    this.runId = next.runId;
    for (const { id, toolCallId } of next.interrupts) {
      this.answers.delete(id);
      // In a history, a call with a result is no longer waiting.
      delete this.#transcript.findCall(toolCallId)?.result;
    }
    return outcomes;
  }

  #results(): ChatMessage[] {
    return this.interrupts.flatMap(({ toolCallId }) => {
      const result = this.#transcript.findCall(toolCallId)?.result;
      if (!result || this.#settled.has(toolCallId)) return [];
      // By text, because a snapshot can repeat a result under a new id.
      const isOld = this.#earlier.some(
        (old) => old.toolCallId === toolCallId && textOf(old) === textOf(result),
      );
      return isOld ? [] : result;
    });
  }

  #outcomes(run: Resumed["run"], askedAgain?: string[]): Outcomes {
    const resume = [...this.answers.values()];
    const messages = this.#results();
    return this.#batch.outcomes({ run, resume, messages, askedAgain, decisions: this.#decisions });
  }
}
