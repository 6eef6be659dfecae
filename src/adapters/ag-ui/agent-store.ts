import { WITHDRAWN } from "../../core/decision/outcome.js";
import type { Decision } from "../../core/decision/decision.js";
import type { ApprovalStore, Outcomes } from "../shared/approvals.js";
import { refuseLongNumbers } from "../shared/decisions.js";
import { valueIn } from "../shared/maps.js";
import { createStore } from "../shared/store.js";
import { whenPast } from "../shared/timers.js";
import { readInterrupts, type InterruptBatch, type Resumed } from "./batch.js";
import type { InterruptOptions } from "./read-interrupt.js";
import type { AgUiInterrupt, AgUiMessage, AgUiResume } from "./types.js";

/** The parts of `HttpAgent`, or of any `AbstractAgent`, that the adapter uses. */
export interface AgUiAgent<Parameters> {
  threadId: string;
  messages: readonly AgUiMessage[];
  pendingInterrupts: readonly AgUiInterrupt[];
  runAgent: (parameters?: Parameters) => Promise<unknown>;
  subscribe(subscriber: {
    onRunInitialized(event: { input: { resume?: AgUiResume[]; parentRunId?: string } }): void;
    onRunFinishedEvent(event: { outcome: string }): void;
    onMessagesChanged(): void;
    onRunFinalized(): void;
  }): unknown;
}

export interface AgUiOptions<Parameters> extends Omit<InterruptOptions, "exactNumbers"> {
  /** Starts a run, for a host that adds `tools` or `context` to each. Default: `agent.runAgent`. */
  runAgent?: (parameters: Parameters) => Promise<unknown>;
}

export interface AgUiApprovals<Parameters> extends ApprovalStore {
  /**
   * `agent.runAgent`, with every open interrupt cancelled first: the client refuses a run otherwise.
   * It waits for decisions that are on their way.
   *
   * @param before Called just before the run starts. Add the person's message in it, or a run that
   * is still going would overwrite that message.
   */
  run: (parameters?: Parameters, before?: () => void) => Promise<unknown>;
}

interface Round {
  threadId: string;
  interrupts: readonly AgUiInterrupt[];
  batch: InterruptBatch;
  /** Results from before the pause, whose call ids may be used again. */
  earlier: Set<unknown>;
  outcomes: Outcomes;
  decisions?: Decision[];
  resume?: AgUiResume[];
  isOver?: boolean;
  /** Its run broke and no other resume has followed, so a result that turns up is its own. */
  isBroken?: boolean;
}

/** The agent answered a reply by asking about the same proposal, so the call has not run. */
const ASKED_AGAIN = { status: "refused", retryable: true };

const stores = new WeakMap<object, { store: unknown; latest: { options: unknown } }>();

/**
 * Cards for an agent's interrupts, with their outcomes. An agent has one store, however often this
 * is called, since two would each answer its interrupts. The latest options apply.
 */
export function agUiApprovals<Parameters extends { resume?: AgUiResume[] }>(
  agent: AgUiAgent<Parameters>,
  options: AgUiOptions<Parameters> = {},
): AgUiApprovals<Parameters> {
  const known = valueIn(stores, agent, () => {
    const latest = { options };
    return { latest, store: watch(agent, latest) };
  });
  known.latest.options = options;
  return known.store as AgUiApprovals<Parameters>;
}

function watch<Parameters extends { resume?: AgUiResume[] }>(
  agent: AgUiAgent<Parameters>,
  latest: { options: AgUiOptions<Parameters> },
): AgUiApprovals<Parameters> {
  const start = async (parameters: object): Promise<unknown> =>
    (latest.options.runAgent ?? agent.runAgent.bind(agent))(parameters as Parameters);
  const rounds: Round[] = [];
  const usedIds = new Set<string>();
  let hasFinished = false;
  let cancelled: Round | undefined;
  let resuming: Promise<unknown> | undefined;
  let stopWaiting: (() => void) | undefined;

  const { changed, ...store } = createStore(() => {
    const proposals = new Map<string, unknown>();
    const outcomes = new Map<string, Outcomes[string]>();
    for (const round of rounds.filter(({ threadId }) => threadId === agent.threadId)) {
      for (const { approvalId, proposal } of round.batch.members) {
        proposals.set(approvalId, proposal);
        outcomes.delete(approvalId);
      }
      for (const entry of Object.entries(round.outcomes)) outcomes.set(...entry);
    }
    return { proposals: [...proposals.values()], outcomes: Object.fromEntries(outcomes), onBatch };
  });

  /** Its interrupts are the ones that the agent still waits on. */
  function isCurrent({ threadId, interrupts }: Round): boolean {
    return threadId === agent.threadId && interrupts === agent.pendingInterrupts;
  }

  function open(interrupts: readonly AgUiInterrupt[]): Round {
    // Agents number their interrupts afresh, and a new request must not look decided.
    const prefix = latest.options.idPrefix ?? `${agent.threadId}/`;
    const isReused = interrupts.some(({ id }) => usedIds.has(prefix + id));
    for (const { id } of interrupts) usedIds.add(prefix + id);
    const idPrefix = isReused ? `${prefix}${rounds.length + 1}/` : prefix;
    const batch = readInterrupts(interrupts, agent.messages, { ...latest.options, idPrefix });
    const earlier = new Set(
      agent.messages.filter(({ role }) => role === "tool").map(({ id }) => id),
    );
    return { threadId: agent.threadId, interrupts, batch, earlier, outcomes: {} };
  }

  function report(round: Round, run: Resumed["run"], next?: Round): void {
    const { batch, resume = batch.resume([]), decisions, earlier } = round;
    const messages = agent.messages.filter(({ id }) => !earlier.has(id));
    const askedAgain = next?.batch.members.map(({ approvalId }) => approvalId);
    round.outcomes = batch.outcomes({ resume, decisions, messages, run, askedAgain });
    round.isOver = run !== "running";
    round.isBroken = run === "broken";
  }

  /** A run has ended, one way or another. */
  function settle(): void {
    const last = rounds.at(-1);
    const { pendingInterrupts: pending } = agent;
    const isReplaced = pending !== last?.interrupts;
    const next = isReplaced && pending.length > 0 ? open(pending) : undefined;
    if (last && !last.isOver && (last.resume || isReplaced)) {
      report(last, hasFinished ? "finished" : "broken", next);
    }
    if (next) {
      rounds.push(next);
      stopWaiting?.();
      // Never twice in a row, or an agent could loop with nobody there.
      const wasUnattended = last !== undefined && last === cancelled;
      if (!wasUnattended) stopWaiting = whenPast(next.batch.openUntil(), () => cancel(next));
    }
    changed();
  }

  /** Nothing in the round can be approved any more, so no card will ever send it. */
  function cancel(round: Round): void {
    if (round.resume || round.isOver) return;
    cancelled = round;
    void resumeWith(round, round.batch.resume([]));
  }

  async function resumeWith(round: Round, resume: AgUiResume[]): Promise<void> {
    round.resume = resume;
    round.isOver = false;
    hasFinished = false;
    // The agent has told its own subscribers of a failure. Here it makes the outcome unknown.
    await (resuming = start({ resume }).catch(() => {}));
    resuming = undefined;
    settle();
  }

  async function onBatch(decisions: Decision[]): Promise<Outcomes> {
    const round = rounds.at(-1);
    const ids = new Set(round?.batch.members.map(({ approvalId }) => approvalId));
    // After a broken run the interrupts are still open, and `onCheck` may have reopened a card.
    const isOpen = round && isCurrent(round) && (!round.resume || round.isOver);
    if (!isOpen || !decisions.some((one) => ids.has(one.approvalId))) {
      return Object.fromEntries(decisions.map(({ approvalId }) => [approvalId, WITHDRAWN]));
    }
    const refusal = refuseLongNumbers(decisions, latest.options);
    if (refusal) return refusal;
    round.decisions = decisions;
    await resumeWith(round, round.batch.resume(decisions));
    // A proposal of the agent's own can come back under its id, and then has not run.
    const again = rounds.at(-1) === round ? [] : (rounds.at(-1)?.batch.members ?? []);
    const reopened = again.flatMap(({ approvalId }) =>
      round.outcomes[approvalId]?.status === "approved" ? [[approvalId, ASKED_AGAIN] as const] : [],
    );
    return { ...round.outcomes, ...Object.fromEntries(reopened) };
  }

  agent.subscribe({
    onRunInitialized({ input }) {
      hasFinished = false;
      const round = rounds.at(-1);
      if (!round || !input.resume) return;
      round.isBroken = false;
      // `runAgent` has no parameter for it.
      if (round.batch.parentRunId) input.parentRunId ??= round.batch.parentRunId;
      if (round.isOver || round.decisions) return;
      round.resume = input.resume;
      report(round, "running");
      changed();
    },
    onRunFinishedEvent({ outcome }) {
      hasFinished = outcome !== "cancelled";
    },
    onMessagesChanged() {
      const round = rounds.at(-1);
      if (round?.resume && !round.isOver) report(round, "running");
      else if (round?.isBroken && isCurrent(round)) report(round, "broken");
      else if (round?.threadId === agent.threadId) return;
      changed();
    },
    onRunFinalized: settle,
  });
  settle();

  return {
    ...store,
    async run(parameters, before) {
      // Until a resume ends, its interrupts look open. Cancelling them would contradict it.
      while (resuming) await resuming;
      before?.();
      cancelled = undefined;
      const resume = agent.pendingInterrupts.map(({ id }) => ({
        interruptId: id,
        status: "cancelled",
      }));
      return start({ ...(resume.length > 0 && { resume }), ...parameters });
    },
  };
}
