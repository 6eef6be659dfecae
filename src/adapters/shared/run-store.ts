import type { Decision } from "../../core/decision/decision.js";
import type { Outcome } from "../../core/decision/outcome.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import type { AdapterOptions, ApprovalStore, Outcomes } from "./approvals.js";
import { unreadable } from "./proposal-for.js";
import { byApprovalId, CHOSEN, editedArguments, refuseLongNumbers } from "./results.js";
import { ASKED_AGAIN, UNKNOWN, WITHDRAWN, withoutRetry } from "./results.js";
import { createStore } from "./store.js";

/** One call that a paused run is waiting on. */
export interface Request {
  id: string;
  /** It must be answered together with the others. */
  isBatched: boolean;
  propose(approvalId: string): unknown;
}

/** A request with no decision is being cancelled. */
export type Answer<Kind> = [request: Kind, decision: Decision | undefined];

/** A protocol in which a run pauses, and a reply gives the next run. */
export interface Protocol<Run, Kind extends Request, Reply> {
  requests(run: Run): Kind[];
  /** Gives `undefined` if the protocol has no way to say these answers. */
  reply(answers: Answer<Kind>[]): Reply | undefined;
  /** Gives a reader of what became of each call, or `undefined` where the run does not say. */
  results(run: Run): (request: Kind) => Outcome | undefined;
}

export interface RunOptions extends AdapterOptions {
  /** Goes before each approval id. Set it to the thread's id if call ids repeat across threads. */
  idPrefix?: string;
}

export interface RunApprovals<Run> extends ApprovalStore {
  /**
   * Shows what a run is waiting on, and settles the cards that it no longer waits on. To restore a
   * thread, show its stored runs in order.
   */
  show: (run: Run) => void;
}

interface Member<Kind> {
  request: Kind;
  approvalId: string;
  proposal: unknown;
  isValid: boolean;
  isOpen: boolean;
  /** Present once a reply has covered it. */
  sent?: { decision?: Decision };
  outcome?: Outcome;
}

export function createRunStore<Run, Kind extends Request, Reply>(
  protocol: Protocol<Run, Kind, Reply>,
  send: (reply: Reply) => Run | PromiseLike<Run>,
  { idPrefix = "" }: RunOptions,
): RunApprovals<Run> {
  const members = new Map<string, Member<Kind>>();
  const open = (): Member<Kind>[] => [...members.values()].filter(({ isOpen }) => isOpen);
  // Two resumes of one thread at once would each run the calls that the other has approved.
  let turn: Promise<unknown> = Promise.resolve();

  const { changed, ...store } = createStore(() => ({
    proposals: [...members.values()].map(({ proposal }) => proposal),
    outcomes: outcomesOf([...members.values()]),
    ...(open().some(({ request }) => request.isBatched)
      ? { onBatch: decide }
      : {
          onDecision: async (decision: Decision) => (await decide([decision]))[decision.approvalId],
        }),
  }));

  function take(run: Run): void {
    const requests = protocol.requests(run);
    const waiting = new Set(requests.map(({ id }) => id));
    const resultOf = protocol.results(run);
    const known = new Set<string>();
    for (const member of open()) {
      if (waiting.has(member.request.id)) known.add(member.request.id);
      else
        Object.assign(member, { isOpen: false, outcome: settle(member, resultOf(member.request)) });
    }
    const seen = new Set<string>();
    for (const request of requests.filter(({ id }) => !known.has(id))) {
      // An id that comes back is a new request, and must not look decided.
      const plain = idPrefix + request.id;
      const approvalId = members.has(plain) ? `${plain} (${members.size + 1})` : plain;
      // One decision must never answer two requests.
      const proposal = seen.has(request.id)
        ? unreadable({ approvalId, tool: undefined, offers: [] })
        : request.propose(approvalId);
      seen.add(request.id);
      const isValid = parseProposal(proposal).mode !== "invalid";
      members.set(approvalId, { request, approvalId, proposal, isValid, isOpen: true });
    }
    changed();
  }

  async function resume(decisions: Decision[]): Promise<Outcomes> {
    const decided = byApprovalId(decisions);
    const answered = open().filter(
      ({ approvalId, isValid }) => decided.has(approvalId) || !isValid,
    );
    const isPartial = open().some(
      ({ request, approvalId, isValid }) =>
        request.isBatched && isValid && !decided.has(approvalId),
    );
    const answers = answered.map(({ request, approvalId, isValid }): Answer<Kind> => {
      const decision = decided.get(approvalId);
      return [request, isValid || decision?.action === "reject" ? decision : undefined];
    });
    const report = (): Outcomes =>
      Object.fromEntries(
        decisions.map(({ approvalId }) => {
          const member = members.get(approvalId);
          return [approvalId, member?.outcome ?? (member?.isOpen ? ASKED_AGAIN : WITHDRAWN)];
        }),
      );
    if (answered.length === 0) return report();
    const reply = isPartial ? undefined : protocol.reply(answers);
    if (reply === undefined) {
      return Object.fromEntries(
        decisions.map(({ approvalId }) => [approvalId, { status: "refused" }]),
      );
    }
    for (const member of answered) member.sent = { decision: decided.get(member.approvalId) };
    try {
      take(await send(reply));
    } catch {
      // A rejection too: if it never arrived, the run is still paused.
      for (const member of answered) member.outcome = member.sent?.decision ? UNKNOWN : WITHDRAWN;
      changed();
    }
    return report();
  }

  function decide(decisions: Decision[]): Promise<Outcomes> {
    const refusal = refuseLongNumbers(decisions);
    if (refusal) return Promise.resolve(refusal);
    const outcomes = turn.then(() => resume(decisions));
    turn = outcomes.then(unblock);
    return outcomes;
  }

  /** Cancels a pause in which nothing can be approved. Once only, or an agent could loop on it. */
  async function unblock(): Promise<void> {
    const waiting = open();
    if (waiting.every(({ isValid, sent }) => !isValid && !sent)) await resume([]);
  }

  return {
    ...store,
    show(run) {
      take(run);
      turn = turn.then(unblock);
    },
  };
}

function settle({ sent }: Member<unknown>, result: Outcome | undefined): Outcome {
  const decision = sent?.decision;
  if (!sent) return withoutRetry(result ?? WITHDRAWN);
  if (!decision) return WITHDRAWN;
  // Agents also write a result for a call that was denied.
  if (decision.action !== "approve") return CHOSEN[decision.action];
  const ran = editedArguments(decision);
  return { ...(ran && { arguments: ran }), ...withoutRetry(result ?? CHOSEN.approve) };
}

function outcomesOf(members: Member<unknown>[]): Outcomes {
  return Object.fromEntries(
    members.flatMap(({ approvalId, outcome }) => (outcome ? [[approvalId, outcome]] : [])),
  );
}
