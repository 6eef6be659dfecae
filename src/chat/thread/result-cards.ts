import { isOpen } from "../../core/decision/machine.js";
import { readOutcome, type State } from "../../core/decision/outcome.js";
import type { CheckHandler } from "../../core/decision/store.js";
import { parseProposal, type ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Ledger } from "./ledger.js";
import { readOutcomeReport, writeOutcomeReport } from "./outcome-report.js";
import { textOf } from "./read-messages.js";
import type { Call, Transcript } from "./transcript.js";
import type { ChatMessage } from "./wire.js";

/** A proposal that a tool returned. */
export interface ResultCard {
  text: string;
  proposal: ParsedProposal;
  toolCallId: string;
}

/**
 * The tool that a result names, if the whole result is a proposal. One that is only quoted, in a
 * web page or a record that a tool fetched, is somebody's text and no request.
 */
function proposedTool(text: string): unknown {
  if (!text.includes('"proposalType"')) return undefined;
  try {
    const { proposalType, tool } = JSON.parse(text.trim()) as Record<string, unknown>;
    return proposalType == null ? undefined : (tool ?? null);
  } catch {
    return undefined;
  }
}

/** Finds the proposals among a thread's tool results, and writes what the agent is told of them. */
export class ResultCards {
  readonly ledger: Ledger;
  /** Of each approval id, only the newest proposal counts. */
  current: ResultCard[] = [];
  #found = new WeakMap<ChatMessage, ResultCard | undefined>();
  #told = new Map<string, State>();
  #onStray: (tool: string) => void;

  constructor(ledger: Ledger, onStray: (tool: string) => void) {
    this.ledger = ledger;
    this.#onStray = onStray;
  }

  cardOf({ call, result }: Call): ResultCard | undefined {
    if (!result) return undefined;
    if (this.#found.has(result)) return this.#found.get(result);
    const text = textOf(result);
    const tool = proposedTool(text);
    const isOwn = tool === call.function.name;
    const card = isOwn ? { text, proposal: parseProposal(text), toolCallId: call.id } : undefined;
    this.#found.set(result, card);
    if (tool !== undefined && !isOwn) this.#onStray(call.function.name);
    return card;
  }

  scan(transcript: Transcript): void {
    const cards = transcript.entries.flatMap((message) => this.#cardsIn(transcript, message));
    const newest = new Map(cards.map((card) => [lineage(card), card]));
    for (const card of cards) {
      const isReplaced = newest.get(lineage(card))?.proposal.identity !== card.proposal.identity;
      if (isReplaced) this.ledger.withdraw(card.proposal);
    }
    this.current = [...newest.values()];
  }

  /** Turns the cards that a history reports on into receipts. */
  recall(transcript: Transcript): void {
    const byId = new Map<string | undefined, ResultCard>();
    const last = new Map<ResultCard, [State, unknown]>();
    for (const message of transcript.entries) {
      for (const card of this.#cardsIn(transcript, message))
        byId.set(card.proposal.approvalId, card);
      const report = readOutcomeReport(message);
      const card = report && byId.get(report.approvalId);
      if (card) last.set(card, [report.status, readOutcome(message.metadata?.receipt) ?? report]);
    }
    for (const [{ proposal }, [status, outcome]] of last) {
      this.#told.set(proposal.identity, status);
      this.ledger.record(proposal, outcome);
    }
  }

  /** A decision may have left just before a reload, or from another tab. */
  async confirm({ proposal }: ResultCard, onCheck: CheckHandler): Promise<void> {
    const state = this.ledger.stateOf(proposal);
    const isUnsettled = ["pending", "expired", "unknown", "awaiting-checker"].includes(state);
    if (!isUnsettled || proposal.approvalId === undefined) return;
    try {
      const outcome = readOutcome(await onCheck(proposal.approvalId));
      if (outcome && outcome.status !== "unknown" && outcome.status !== "pending")
        this.ledger.record(proposal, outcome);
    } catch {
      // No answer is no news: the card stays as the history has it.
    }
  }

  /** A report for each card whose state the agent has not heard. */
  news(): { message: ChatMessage; wasDecidedHere: boolean }[] {
    return this.current.flatMap(({ proposal, toolCallId }) => {
      const state = this.ledger.stateOf(proposal);
      const told = this.#told.get(proposal.identity) ?? "pending";
      const status = isOpen(state) ? "pending" : state;
      if (status === "submitting" || status === told) return [];
      this.#told.set(proposal.identity, status);
      const progress = this.ledger.decisions.get(proposal.identity);
      const message = writeOutcomeReport(proposal, toolCallId, status, progress);
      return { message, wasDecidedHere: progress.attempt > 0 && status !== "pending" };
    });
  }

  #cardsIn(transcript: Transcript, message: ChatMessage): ResultCard[] {
    return transcript.callsOf(message).flatMap((call) => this.cardOf(call) ?? []);
  }
}

function lineage({ proposal: { source, approvalId, identity } }: ResultCard): string {
  return JSON.stringify([source, approvalId ?? identity]);
}
