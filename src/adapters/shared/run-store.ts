import type { Decision } from "../../core/decision/decision.js";
import {
  CHOSEN,
  UNKNOWN,
  WITHDRAWN,
  withoutRetry,
  type Outcome,
} from "../../core/decision/outcome.js";
import { equal } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import type { AdapterOptions, ApprovalStore, Outcomes } from "./approvals.js";
import { byApprovalId, editedArguments, refuseLongNumbers } from "./decisions.js";
import { repeated } from "./proposal-for.js";
import { createStore, listed } from "./store.js";

/** One call that a paused run is waiting on. */
export interface Request {
  id: string;
  /** Its name and arguments. An id that comes back with another call is another request. */
  call: unknown[];
  /** It must be answered together with the others. */
  isBatched: boolean;
  propose(approvalId: string): unknown;
}

/** A request with no decision is being cancelled. */
export type Answer<Kind> = [request: Kind, decision: Decision | undefined];

export type ResultReader<Kind> = (request: Kind, proposal: unknown) => Outcome | undefined;

/** A protocol in which a run pauses, and a reply gives the next run. */
export interface Protocol<Run, Kind extends Request, Reply> {
  requests(run: Run): Kind[];
  /** Gives `undefined` if the protocol has no way to say these answers. */
  reply(answers: Answer<Kind>[]): Reply | undefined;
  /** Gives a reader of what became of each call, or `undefined` where the run does not say. */
  results(run: Run): ResultReader<Kind>;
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

const INCOMPLETE_BATCH =
  "Nothing was sent: another request in this batch can be neither approved nor rejected.";

interface Member<Kind> {
  request: Kind;
  approvalId: string;
  proposal: unknown;
  isValid: boolean;
  /** Present once a reply has covered it. */
  sent?: { decision?: Decision };
  outcome?: Outcome;
}

export function createRunStore<Run, Kind extends Request, Reply>(
  protocol: Protocol<Run, Kind, Reply>,
  send: (reply: Reply) => Run | PromiseLike<Run>,
  { idPrefix = "", refusals }: RunOptions,
): RunApprovals<Run> {
  const members = new Map<string, Member<Kind>>();
  /** Those that the run still waits on. */
  const open = new Set<Member<Kind>>();
  // Two resumes of one thread at once would each run the calls that the other has approved.
  let turn: Promise<unknown> = Promise.resolve();

  const { changed, ...store } = createStore(() => ({
    ...listed([...members.values()]),
    ...([...open].some(({ request }) => request.isBatched)
      ? { onBatch: decide }
      : {
          onDecision: async (decision: Decision) => (await decide([decision]))[decision.approvalId],
        }),
  }));

  /** `answered` are the members that the run is a reply to. If it asks again, that is a new card. */
  function take(run: Run, answered = new Set<Member<Kind>>()): void {
    const resultOf = protocol.results(run);
    const requests = new Map<string, { request: Kind; isRepeated: boolean }>();
    for (const request of protocol.requests(run)) {
      requests.set(request.id, { request, isRepeated: requests.has(request.id) });
    }
    for (const member of open) {
      const { id, call } = member.request;
      const result = resultOf(member.request, member.proposal);
      const again = requests.get(id);
      const isSame =
        again !== undefined && equal(tryReadJson(call), tryReadJson(again.request.call));
      if (isSame && (result || !answered.has(member))) requests.delete(id);
      if (isSame && !result && !answered.has(member)) continue;
      open.delete(member);
      member.outcome = settle(member, result ?? (again && member.sent ? UNKNOWN : undefined));
    }
    for (const { request, isRepeated } of requests.values()) {
      const plain = idPrefix + request.id;
      // An id that comes back is a new request, and must not look decided.
      const approvalId = members.has(plain) ? `${plain} (${members.size + 1})` : plain;
      const proposal = isRepeated ? repeated(approvalId) : request.propose(approvalId);
      const result = resultOf(request, proposal);
      if (result && members.has(plain)) continue;
      const isValid = parseProposal(proposal).mode !== "invalid";
      const outcome = result && withoutRetry(result);
      const member = { request, approvalId, proposal, isValid, outcome };
      members.set(approvalId, member);
      if (!result) open.add(member);
    }
    changed();
  }

  async function resume(decisions: Decision[]): Promise<Outcomes> {
    const decided = byApprovalId(decisions);
    // A member whose earlier reply failed is cancelled, where the batch needs a word on it.
    const isLeftOut = ({ request, isValid, sent }: Member<Kind>): boolean =>
      !isValid || (request.isBatched && sent !== undefined);
    const answered = [...open].filter(
      (member) => decided.has(member.approvalId) || isLeftOut(member),
    );
    const count = (some: Member<Kind>[]): number =>
      some.filter((one) => one.request.isBatched).length;
    const isPartial = count(answered) < count([...open]);
    const answers = answered.map(({ request, approvalId, isValid }): Answer<Kind> => {
      const decision = decided.get(approvalId);
      return [request, isValid || decision?.action === "reject" ? decision : undefined];
    });
    const report = (otherwise: Outcome): Outcomes =>
      Object.fromEntries(
        decisions.map(({ approvalId }) => [
          approvalId,
          members.get(approvalId)?.outcome ?? otherwise,
        ]),
      );
    if (answered.length === 0) return report(WITHDRAWN);
    const reply = isPartial ? undefined : protocol.reply(answers);
    if (reply === undefined)
      return report({ status: "refused", message: refusals?.incompleteBatch ?? INCOMPLETE_BATCH });
    for (const member of answered) member.sent = { decision: decided.get(member.approvalId) };
    try {
      take(await send(reply), new Set(answered));
    } catch {
      // A rejection too: if it never arrived, the run is still paused.
      for (const member of answered) member.outcome = member.sent?.decision ? UNKNOWN : WITHDRAWN;
      changed();
    }
    return report(UNKNOWN);
  }

  function decide(decisions: Decision[]): Promise<Outcomes> {
    const refusal = refuseLongNumbers(decisions, { refusals });
    if (refusal) return Promise.resolve(refusal);
    const outcomes = turn.then(() => resume(decisions));
    turn = outcomes.then(unblock);
    return outcomes;
  }

  /** Cancels a pause in which nothing can be approved. Once only, or an agent could loop on it. */
  async function unblock(): Promise<void> {
    if ([...open].every(({ isValid, sent }) => !isValid && !sent)) await resume([]);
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
