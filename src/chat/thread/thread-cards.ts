import { get } from "../../adapters/shared/loose.js";
import { whenPast } from "../../adapters/shared/timers.js";
import { outcomeFinder, readOutcome } from "../../core/decision/outcome.js";
import { writeJson } from "../../core/json/write.js";
import { lineageOf } from "../../core/proposal/lineage.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { ActiveRun } from "./active-run.js";
import type { Restored } from "./history.js";
import { Interruptions } from "./interruptions.js";
import type { Item } from "./items.js";
import { Ledger } from "./ledger.js";
import { ResultCards } from "./result-cards.js";
import type { Ending } from "./run.js";
import { callHost, type ThreadSettings } from "./settings.js";
import type { Transcript } from "./transcript.js";

/** The cards of one thread, by both routes. */
export class ThreadCards {
  readonly results: ResultCards;
  readonly interruptions: Interruptions;

  #settings: () => ThreadSettings;
  /** By approval id, the entry of `outcomes` that a card has taken, and its text. */
  #taken = new Map<string, [unknown, string]>();
  #watches = new Map<Ledger, () => void>();
  #stopTimer?: () => void;

  constructor(threadId: string, transcript: Transcript, settings: () => ThreadSettings) {
    const ledgerFor = (...parts: unknown[]): Ledger => {
      const name = JSON.stringify([threadId, ...parts]);
      return new Ledger(name, () => settings().recordFor(name).decisions);
    };
    this.#settings = settings;
    this.interruptions = new Interruptions(transcript, ledgerFor, () => settings().tools);
    this.results = new ResultCards(transcript, ledgerFor("results"), (tool) => {
      const message = `The result of "${tool}" is a proposal for another tool, so it gets no card.`;
      const { onDiagnostic = console.warn } = settings();
      callHost(onDiagnostic, { code: "proposal-invalid", path: ["tool"], message });
    });
  }

  restore(restored: Restored): void {
    this.interruptions.restore(restored);
    this.results.recall();
    this.results.scan();
    this.recordOutcomes();
    const { onCheck } = this.#settings();
    if (onCheck) for (const card of this.results.current) void this.results.confirm(card, onCheck);
  }

  /** A source can use an id again, so an entry goes to one of its cards: a decided one, if any is. */
  recordOutcomes(): void {
    if (!this.#settings().outcomes) return;
    const owners = new Map<string, [Ledger, ParsedProposal]>();
    for (const [ledger, proposal] of this.#all()) {
      const lineage = lineageOf(proposal);
      if (!owners.has(lineage) || !ledger.isWaiting(proposal))
        owners.set(lineage, [ledger, proposal]);
    }
    const proposals = [...owners.values()].map(([, proposal]) => proposal);
    const outcomeOf = outcomeFinder(this.#takeNews(proposals), proposals);
    for (const [ledger, proposal] of owners.values())
      ledger.record(proposal, outcomeOf(proposal.approvalId));
  }

  afterRun(run: ActiveRun, ending: Ending): void {
    // An entry of `outcomes` that is older than an interrupt is about another with the same id.
    this.#takeNews(this.interruptions.afterRun(run, ending)?.parsed ?? []);
  }

  withdraw(): void {
    const { current, ledger } = this.results;
    for (const { proposal } of current) ledger.withdraw(proposal);
    this.interruptions.withdraw();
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
    let next = Infinity;
    for (const [ledger, proposal] of this.#all()) {
      if (!this.#watches.has(ledger))
        this.#watches.set(ledger, ledger.decisions.subscribe(undefined, listener));
      if (ledger.isWaiting(proposal)) next = Math.min(next, proposal.expiresAt ?? Infinity);
    }
    this.#stopTimer?.();
    this.#stopTimer = whenPast(next, listener);
  }

  unwatch(): void {
    for (const stop of this.#watches.values()) stop();
    this.#watches.clear();
    this.#stopTimer?.();
  }

  /** Those of the proposals' entries of `outcomes` that say anything new. Each is given once. */
  #takeNews(proposals: ParsedProposal[]): Record<string, unknown> {
    const news = proposals.flatMap(({ approvalId = "" }) => {
      const given = get(this.#settings().outcomes, approvalId);
      const [before, textBefore] = this.#taken.get(approvalId) ?? [];
      if (!given || given === before) return [];
      const text = writeJson({ ...readOutcome(given) });
      this.#taken.set(approvalId, [given, text]);
      return text === textBefore ? [] : [[approvalId, given] as const];
    });
    return Object.fromEntries(news);
  }

  #all(): [Ledger, ParsedProposal][] {
    const { current, ledger: shared } = this.results;
    const own = { ledger: shared, parsed: current.map(({ proposal }) => proposal) };
    return [...this.interruptions.all, own].flatMap(({ ledger, parsed }) =>
      parsed.map((proposal): [Ledger, ParsedProposal] => [ledger, proposal]),
    );
  }
}
