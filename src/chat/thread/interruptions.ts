import type { Tools } from "../../adapters/shared/approvals.js";
import { valueIn } from "../../adapters/shared/maps.js";
import { NOT_SENT, type ActiveRun } from "./active-run.js";
import { ChatError } from "./chat-error.js";
import type { Restored } from "./history.js";
import { InterruptCards, type Interruption } from "./interrupt-cards.js";
import type { Ledger } from "./ledger.js";
import type { Ending } from "./run.js";
import type { Transcript } from "./transcript.js";
import type { ResumeEntry, RunInput } from "./wire.js";

const BAD_GATEWAY = 502;

type Asking = Pick<InterruptCards, "ledger" | "runId" | "answers">;

/**
 * By thread and interrupt id, the latest asking on this page. A host's history can be older than
 * the answer, and must not bring the card back for a second one.
 */
const pageAskings = new WeakMap<object, Map<string | undefined, Asking>>();

/** All the interrupts of one thread, and what each run has to say to them. */
export class Interruptions {
  readonly all: InterruptCards[] = [];
  /** The interrupts that the next run must address. */
  #unaddressed?: InterruptCards;
  /** Their answer left, and the agent has shown no sign of having got it. */
  #inDoubt?: InterruptCards;

  #transcript: Transcript;
  #ledgerFor: (...parts: unknown[]) => Ledger;
  #tools: () => Tools | undefined;

  constructor(
    transcript: Transcript,
    ledgerFor: (...parts: unknown[]) => Ledger,
    tools: () => Tools | undefined,
  ) {
    this.#transcript = transcript;
    this.#ledgerFor = ledgerFor;
    this.#tools = tools;
  }

  restore({ answered, waiting }: Restored): void {
    for (const [given, entry] of answered) this.#addAnswered(given, entry ? [entry] : []);
    if (!waiting) return;
    const last = this.#askings().get(waiting.interrupts[0]?.id);
    const known = last && (waiting.runId ?? last.runId) === last.runId ? last : undefined;
    const entries = waiting.interrupts.flatMap(({ id }) => known?.answers.get(id) ?? []);
    const asked = { ...waiting, runId: waiting.runId ?? known?.runId };
    if (entries.length > 0) this.#addAnswered(waiting, entries);
    else this.#ask(this.#read(asked, waiting.runId, known?.ledger));
  }

  /** The part of a run's input that addresses interrupts. */
  answerIn({ resumed }: ActiveRun): Pick<RunInput, "resume" | "parentRunId"> {
    const cards = resumed?.cards ?? this.#unaddressed;
    if (!cards) return {};
    const resume = cards.answer(resumed?.decisions ?? []);
    return cards.runId === undefined ? { resume } : { resume, parentRunId: cards.runId };
  }

  /** Closes the waiting cards, also one that Check has opened again. The next run cancels them. */
  withdraw(): void {
    for (const cards of this.all.filter((one) => one.isWaiting())) {
      for (const proposal of cards.parsed) cards.ledger.withdraw(proposal);
      this.#unaddressed = cards;
    }
  }

  /** Gives the cards that the run asks for. */
  afterRun(run: ActiveRun, ending: Ending): InterruptCards | undefined {
    const isFinished = ending === "finished";
    const error = ending instanceof ChatError ? ending : undefined;
    const isTurnedAway = error?.code === "unauthorized" && !run.hasHeard;
    let raised = isFinished && run.raised ? this.#read(run.raised, run.id) : undefined;
    if (!isTurnedAway) this.#noteArrival(run, error);
    if (run.resumed) {
      const { cards, settle } = run.resumed;
      const again = raised && cards.askAgain(raised);
      if (isTurnedAway) cards.takeBack();
      settle(isTurnedAway ? NOT_SENT : (again ?? cards.conclude(isFinished)));
      if (again) raised = cards;
    }
    if (raised) this.#ask(raised);
    return raised;
  }

  /**
   * An answer that may not have arrived is never repeated. But an agent refuses a run that leaves
   * an interrupt open, so after a refusal the next run cancels it.
   */
  #noteArrival({ resumed, hasHeard, hasOutput }: ActiveRun, error?: ChatError): void {
    const addressed = resumed?.cards ?? this.#unaddressed;
    const isRefused = error?.code === "agent" || error?.code === "http";
    this.#inDoubt = hasOutput ? undefined : (addressed ?? this.#inDoubt);
    if (!addressed) this.#unaddressed = isRefused ? this.#inDoubt : undefined;
    // A cancellation that got no further than a gateway goes again.
    else if (resumed || hasHeard || (error?.status ?? BAD_GATEWAY) < BAD_GATEWAY)
      this.#unaddressed = undefined;
  }

  /** Each asking has its own record: an agent may use the same id and arguments again. */
  #read(given: Interruption, askedBy: unknown, known?: Ledger): InterruptCards {
    const ledger = known ?? this.#ledgerFor(askedBy, ...given.interrupts.map(({ id }) => id));
    return new InterruptCards(given, this.#transcript, ledger, this.#tools());
  }

  #ask(cards: InterruptCards): void {
    const { ledger, runId, answers } = cards;
    if (!this.all.includes(cards)) this.all.push(cards);
    this.#unaddressed = cards;
    cards.discountResults();
    for (const { id } of cards.interrupts) this.#askings().set(id, { ledger, runId, answers });
  }

  #addAnswered(given: Interruption, entries: ResumeEntry[]): void {
    const cards = this.#read(given, ["answered", given.afterMessageId]);
    for (const entry of entries) cards.answers.set(entry.interruptId, entry);
    cards.record(cards.conclude(true));
    this.all.push(cards);
    this.#inDoubt = cards.calls().some((call) => call && !call.result) ? cards : undefined;
  }

  #askings(): Map<string | undefined, Asking> {
    return valueIn(pageAskings, this.#ledgerFor("results").decisions, () => new Map());
  }
}
