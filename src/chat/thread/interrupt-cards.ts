import { readInterrupts, type InterruptBatch, type Resumed } from "../../adapters/ag-ui/batch.js";
import type { Outcomes, Tools } from "../../adapters/shared/approvals.js";
import type { Decision } from "../../core/decision/decision.js";
import { allowsRetry, outcomeFinder, readOutcome } from "../../core/decision/outcome.js";
import { nonBlank } from "../../core/form/fields/hints.js";
import { member, type Json } from "../../core/json/value.js";
import { parseProposal, type ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Ledger } from "./ledger.js";
import { readInterruptList, textOf } from "./read-messages.js";
import { signatureOf, type Call, type Transcript } from "./transcript.js";
import type { ChatEvent, ChatMessage, ResumeEntry, StoredInterrupt } from "./wire.js";

export interface Interruption {
  interrupts: StoredInterrupt[];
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
  const interrupts = readInterruptList(member(outcome, "interrupts"));
  const runId = nonBlank(event.runId as Json) ?? ownRunId;
  if (interrupts.length === 0) return undefined;
  return { interrupts, runId, afterMessageId: entries.at(-1)?.id };
}

/** The cards for the interrupts that ended one run. Their values are fixed when it ends. */
export class InterruptCards {
  readonly ledger: Ledger;
  interrupts: StoredInterrupt[];
  afterMessageId?: string;
  readonly proposals: unknown[];
  readonly parsed: ParsedProposal[];
  runId?: string;
  /** What was sent for each interrupt, by its id. */
  readonly answers = new Map<string, ResumeEntry>();
  /** The interrupts that the next resume must address. */
  #batch: InterruptBatch;
  #transcript: Transcript;
  #decisions: readonly Decision[] = [];
  /** Each interrupt's call, as it was asked about. */
  #asked: (string | undefined)[];
  /** By call, the text of a result from before the answer, such as "Awaiting approval". */
  #stale = new Map<string | undefined, string>();
  /** The calls whose results are final. */
  #settled = new Set<string | undefined>();
  /** No run that carries a decision is going on any more. */
  #isOver = false;

  constructor(given: Interruption, transcript: Transcript, ledger: Ledger, tools?: Tools) {
    this.ledger = ledger;
    this.interrupts = given.interrupts;
    this.runId = given.runId;
    this.afterMessageId = given.afterMessageId;
    this.#transcript = transcript;
    for (const { toolCallId, staleResult } of given.interrupts) {
      const result = transcript.findCall(toolCallId, given.afterMessageId)?.result;
      if (result && textOf(result) === staleResult) this.#discount(result);
    }
    this.#asked = this.calls().map(signatureOf);
    const toolCalls = this.calls().flatMap((found) => {
      if (!found?.isOpen) return found?.call ?? [];
      // Arguments that never ended may read as JSON and still be incomplete.
      return { ...found.call, function: { ...found.call.function, arguments: "{" } };
    });
    const messages = [{ role: "assistant", toolCalls }];
    this.#batch = readInterrupts(given.interrupts, messages, { tools, exactNumbers: true });
    this.proposals = this.#batch.proposals;
    this.parsed = this.proposals.map(parseProposal);
  }

  /** The call that each interrupt names. */
  calls(): (Call | undefined)[] {
    return this.interrupts.map(({ toolCallId }) =>
      this.#transcript.findCall(toolCallId, this.afterMessageId),
    );
  }

  isWaiting(): boolean {
    return this.parsed.some((proposal) => this.ledger.isWaiting(proposal));
  }

  /** The interrupts for a history, which must not take a result for more than it was taken for here. */
  stored(): StoredInterrupt[] {
    const calls = this.calls();
    const counted = new Set(this.#results());
    return this.interrupts.map((interrupt, at) => {
      const result = calls[at]?.result;
      const counts = !result || this.#settled.has(result.toolCallId) || counted.has(result);
      const staleResult = counts ? undefined : textOf(result);
      return { ...interrupt, afterMessageId: this.afterMessageId, staleResult };
    });
  }

  /** Whatever results the calls have by now say nothing of what comes of the answer. */
  discountResults(): void {
    for (const result of this.#results()) this.#discount(result);
  }

  /** The entries to send. Whatever was not decided is cancelled, and its card closes. */
  answer(decisions: readonly Decision[]): ResumeEntry[] {
    const resume = this.#batch.resume(decisions);
    this.#decisions = decisions;
    this.#isOver = decisions.length === 0;
    if (!this.#isOver) this.discountResults();
    // A cancellation does not undo a decision that has already left.
    for (const entry of resume)
      if (entry.status === "resolved" || !this.answers.has(entry.interruptId))
        this.answers.set(entry.interruptId, entry);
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
    if (this.answers.size === 0 || (this.#isOver && this.#results().length === 0)) return;
    this.record(this.#outcomes("running"));
  }

  /** The outcomes when the answering run is over. */
  conclude(isFinished: boolean): Outcomes {
    const outcomes = this.#outcomes(isFinished ? "finished" : "broken");
    for (const { toolCallId } of this.#results()) this.#settled.add(toolCallId);
    // However the run ended, an approved call with no result may or may not have run.
    const silent = new Set(
      this.#batch.members
        .filter(({ toolCallId }) => toolCallId && !this.#settled.has(toolCallId))
        .map(({ approvalId }) => approvalId),
    );
    const broken = Object.entries(this.#outcomes("broken"));
    this.#isOver = true;
    return { ...outcomes, ...Object.fromEntries(broken.filter(([id]) => silent.has(id))) };
  }

  record(outcomes: Outcomes): void {
    const outcomeOf = outcomeFinder(outcomes, this.parsed);
    for (const proposal of this.parsed)
      this.ledger.record(proposal, outcomeOf(proposal.approvalId));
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
    const renewed = new Map(next.parsed.map(({ identity }, at) => [identity, next.interrupts[at]]));
    this.interrupts = this.interrupts.map((old, at) => {
      const fresh = renewed.get(this.parsed[at]?.identity ?? "");
      if (fresh) this.answers.delete(old.id);
      else this.#settled.add(old.toolCallId);
      return fresh ?? old;
    });
    this.#batch = next.#batch;
    this.runId = next.runId;
    this.afterMessageId = next.afterMessageId;
    this.#asked = this.calls().map(signatureOf);
    // The refusal is spent: the same words may come again, as the answer to the next try.
    for (const call of next.calls()) delete call?.result;
    return outcomes;
  }

  #discount(result: ChatMessage): void {
    this.#stale.set(result.toolCallId, textOf(result));
    this.#transcript.markPlaceholder(result);
  }

  #results(): ChatMessage[] {
    return this.calls().flatMap((call, at) => {
      if (!call?.result || this.#settled.has(call.call.id)) return [];
      const text = textOf(call.result);
      // By text, because a snapshot can repeat a result under a new id.
      if (text === this.#stale.get(call.call.id)) return [];
      if (!this.#isOver) return call.result;
      // Agents close a dangling call with a note of their own, so a late result must state its outcome.
      const isStated = (readOutcome(text)?.status ?? "unknown") !== "unknown";
      return isStated && signatureOf(call) === this.#asked[at] ? call.result : [];
    });
  }

  #outcomes(run: Resumed["run"], askedAgain?: string[]): Outcomes {
    const resume = [...this.answers.values()];
    const messages = this.#results();
    return this.#batch.outcomes({ run, resume, messages, askedAgain, decisions: this.#decisions });
  }
}
