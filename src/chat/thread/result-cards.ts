import { isOpen } from "../../core/decision/machine.js";
import { readOutcome, type State } from "../../core/decision/outcome.js";
import type { CheckHandler } from "../../core/decision/store.js";
import { lineageOf } from "../../core/proposal/lineage.js";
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

type Untold = ResultCard & { status: State };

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
  #transcript: Transcript;
  #onStray: (tool: string) => void;

  constructor(transcript: Transcript, ledger: Ledger, onStray: (tool: string) => void) {
    this.#transcript = transcript;
    this.ledger = ledger;
    this.#onStray = onStray;
  }

  cardOf({ call, result }: Call): ResultCard | undefined {
    if (!result) return undefined;
    if (!this.#found.has(result)) {
      const text = textOf(result);
      const tool = proposedTool(text);
      const isOwn = tool === call.function.name;
      const card = isOwn ? { text, proposal: parseProposal(text), toolCallId: call.id } : undefined;
      this.#found.set(result, card);
      if (tool !== undefined && !isOwn) this.#onStray(call.function.name);
    }
    const card = this.#found.get(result);
    // An interrupt on the same call asks for the same approval, and one card is enough.
    const isAsked = card && this.#transcript.isPlaceholder(result);
    return isAsked && this.ledger.stateOf(card.proposal) === "pending" ? undefined : card;
  }

  scan(): void {
    const cards = this.#transcript.entries.flatMap((message) => this.#cardsIn(message));
    const newest = new Map(cards.map((card) => [lineageOf(card.proposal), card]));
    for (const card of cards) {
      const isReplaced =
        newest.get(lineageOf(card.proposal))?.proposal.identity !== card.proposal.identity;
      if (isReplaced) this.ledger.withdraw(card.proposal);
    }
    this.current = [...newest.values()];
  }

  /** Turns the cards that a history reports on into receipts. */
  recall(): void {
    const byId = new Map<string | undefined, ResultCard>();
    const last = new Map<ResultCard, [State, unknown]>();
    for (const message of this.#transcript.entries) {
      for (const card of this.#cardsIn(message)) byId.set(card.proposal.approvalId, card);
      const report = readOutcomeReport(message);
      const card = report && byId.get(report.approvalId);
      if (card) last.set(card, [report.status, readOutcome(message.metadata?.receipt) ?? report]);
    }
    for (const [{ proposal }, [status, outcome]] of last) {
      this.#told.set(proposal.identity, status);
      // The page that sent the decision knows more than a history saved while it was on its way.
      const isOwn = this.ledger.decisions.get(proposal.identity).attempt > 0;
      if (status !== "unknown" || !isOwn) this.ledger.record(proposal, outcome);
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

  /** The cards whose state the agent has not heard. */
  untold(): Untold[] {
    return this.current.flatMap((card) => {
      const state = this.ledger.stateOf(card.proposal);
      const status = isOpen(state) ? "pending" : state;
      return status === (this.#told.get(card.proposal.identity) ?? "pending")
        ? []
        : { ...card, status };
    });
  }

  /** To whoever reads it after a reload, a decision that is on its way may or may not have arrived. */
  reportOn({ proposal, toolCallId, status }: Untold): ChatMessage {
    const progress = this.ledger.decisions.get(proposal.identity);
    return writeOutcomeReport(
      proposal,
      toolCallId,
      status === "submitting" ? "unknown" : status,
      progress,
    );
  }

  /** Adds a report on each settled card to the thread. Tells whether one of them was decided here. */
  tell(): boolean {
    const settled = this.untold().filter(({ status }) => status !== "submitting");
    for (const card of settled) {
      this.#told.set(card.proposal.identity, card.status);
      this.#transcript.add(this.reportOn(card));
    }
    return settled.some(
      ({ proposal, status }) =>
        status !== "pending" && this.ledger.decisions.get(proposal.identity).attempt > 0,
    );
  }

  #cardsIn(message: ChatMessage): ResultCard[] {
    return this.#transcript.callsOf(message).flatMap((call) => this.cardOf(call) ?? []);
  }
}
