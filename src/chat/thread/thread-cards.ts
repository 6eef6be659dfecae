import type { Outcomes } from "../../adapters/shared/approvals.js";
import type { Restored } from "./history.js";
import { InterruptCards, type Interruption } from "./interrupt-cards.js";
import type { Item } from "./items.js";
import { Ledger } from "./ledger.js";
import { ResultCards } from "./result-cards.js";
import { LONGEST_TIMER_MS } from "./run.js";
import { tell, type ThreadSettings } from "./settings.js";
import type { Transcript } from "./transcript.js";

/** The cards of one thread, by both routes. */
export class ThreadCards {
  readonly results: ResultCards;
  readonly interruptions: InterruptCards[] = [];
  /** The interrupts that the next run must address. */
  unaddressed?: InterruptCards;

  #threadId: string;
  #transcript: Transcript;
  #settings: () => ThreadSettings;
  #watches = new Map<Ledger, () => void>();
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(threadId: string, transcript: Transcript, settings: () => ThreadSettings) {
    this.#threadId = threadId;
    this.#transcript = transcript;
    this.#settings = settings;
    this.results = new ResultCards(this.#ledger("results"), (tool) => {
      const message = `The result of "${tool}" is a proposal for another tool, so it gets no card.`;
      const { onDiagnostic = console.warn } = settings();
      tell(onDiagnostic, { code: "proposal-invalid", path: ["tool"], message });
    });
  }

  /** Each asking has its own record: an agent may use the same id and arguments again. */
  read(given: Interruption, askedBy = given.runId): InterruptCards {
    const ledger = this.#ledger(askedBy, ...given.interrupts.map(({ id }) => id));
    return new InterruptCards(given, this.#transcript, ledger, this.#settings().tools);
  }

  ask(cards: InterruptCards): void {
    this.interruptions.push((this.unaddressed = cards));
  }

  restore({ answered, waiting }: Restored): void {
    for (const [given, entry] of answered) {
      const cards = this.read(given, "answered");
      if (entry) cards.answers.set(entry.interruptId, entry);
      cards.record(cards.conclude(true));
      this.interruptions.push(cards);
    }
    if (waiting) this.ask(this.read(waiting));
    this.results.recall(this.#transcript);
    this.results.scan(this.#transcript);
    this.recordOutcomes();
    const { onCheck } = this.#settings();
    if (onCheck) for (const card of this.results.current) void this.results.confirm(card, onCheck);
  }

  recordOutcomes(): void {
    const { outcomes } = this.#settings();
    if (!outcomes) return;
    const { current, ledger } = this.results;
    for (const { proposal } of current) ledger.recordFrom(outcomes, proposal);
    for (const cards of this.interruptions) cards.record(outcomes as Outcomes);
  }

  /** The keys of the items in which a card waits for the person. */
  waitingIn(items: readonly Item[]): string[] {
    const { current, ledger } = this.results;
    // With no `onDecision`, a proposal is for viewing, and nobody here can decide it.
    const decidable = this.#settings().onDecision ? current : [];
    const texts = new Set(
      decidable.flatMap(({ proposal, text }) => (ledger.isWaiting(proposal) ? text : [])),
    );
    return items.flatMap((item) =>
      (item.kind === "proposal" && texts.has(item.text)) ||
      (item.kind === "interrupts" && item.cards.isWaiting())
        ? item.key
        : [],
    );
  }

  /** Calls the listener when a card is decided or its deadline passes. Call it again for new cards. */
  watch(listener: () => void): void {
    const { current, ledger: shared } = this.results;
    const own = { ledger: shared, parsed: current.map(({ proposal }) => proposal) };
    let next = Infinity;
    for (const { ledger, parsed } of [own, ...this.interruptions]) {
      if (!this.#watches.has(ledger))
        this.#watches.set(ledger, ledger.decisions.subscribe(undefined, listener));
      for (const proposal of parsed)
        if (ledger.isWaiting(proposal)) next = Math.min(next, proposal.expiresAt ?? Infinity);
    }
    clearTimeout(this.#deadline);
    if (next < Infinity)
      this.#deadline = setTimeout(listener, Math.min(next - Date.now(), LONGEST_TIMER_MS));
  }

  unwatch(): void {
    for (const stop of this.#watches.values()) stop();
    this.#watches.clear();
    clearTimeout(this.#deadline);
  }

  #ledger(...parts: unknown[]): Ledger {
    const name = JSON.stringify([this.#threadId, ...parts]);
    return new Ledger(name, () => this.#settings().recordFor(name).decisions);
  }
}
