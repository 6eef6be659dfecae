import type { Decision } from "../../core/decision/decision.js";
import {
  CHOSEN,
  UNKNOWN,
  WITHDRAWN,
  withoutRetry,
  type Outcome,
} from "../../core/decision/outcome.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import type { AdapterOptions, ApprovalStore } from "../shared/approvals.js";
import { refuseLongNumbers } from "../shared/decisions.js";
import { get, listOf, textAt } from "../shared/loose.js";
import { outcomeOfResult } from "../shared/results.js";
import { createStore, listed } from "../shared/store.js";
import { whenPast } from "../shared/timers.js";
import { readQuestion, type ElicitResult, type ReadQuestion } from "./read-question.js";

/** The part of either SDK's `Client` that names the server. */
export interface McpClient {
  getServerVersion(): { name: string; title?: string } | undefined;
}

/** The handler's second argument: `signal` in SDK 1, `mcpReq.signal` in SDK 2. */
export interface HandlerContext {
  signal?: AbortSignal;
  mcpReq?: { signal: AbortSignal };
}

export interface ElicitationOptions extends AdapterOptions {
  /** Milliseconds that a call may take, thinking time included. Default: 30 minutes. */
  timeout?: number;
}

export interface Elicitation extends ApprovalStore {
  /** The handler for `elicitation/create`. It settles when the person decides, and never throws. */
  handle: (request: { params: unknown }, context?: HandlerContext) => Promise<ElicitResult>;
  /**
   * Makes a call, and ties to it the questions that arrive meanwhile, since a question does not
   * name its call. Pass the options on to the SDK. It gives the call's result, or throws its error.
   */
  during: <Result>(call: (options: { timeout: number }) => Promise<Result>) => Promise<Result>;
  /** Withdraws every waiting card. Set it as `client.onclose`: on the 2026 revision, nothing else does. */
  withdraw: () => void;
  /** Removes the cards that no longer wait for an answer. */
  clear: () => void;
}

interface RunningCall {
  /** The questions that arrived while it ran. */
  asked: Asked[];
  /** Those that have closed since the last one arrived. */
  closed: Asked[];
}

interface Asked extends ReadQuestion {
  /** The calls that it may belong to, and that are still running. */
  calls: Set<RunningCall>;
  /** The call's result may be about something else: another call's, or a later question's. */
  isUnsure: boolean;
  /** Present while it waits. */
  answer?: (result: ElicitResult) => void;
  isAccepted?: boolean;
  outcome?: Outcome;
}

const URL_REQUIRED = -32042;
const DEFAULT_TIMEOUT_MS = 30 * 60_000;

// Cards remember their decisions for as long as the page lives, and so beyond one connection.
const usedIds = new Set<string>();

function uniqueId(wanted: string): string {
  const id = usedIds.has(wanted) ? `${wanted} (${usedIds.size + 1})` : wanted;
  usedIds.add(id);
  return id;
}

/** Cards for a server's questions and links. Make one for each client. */
export function createElicitation(
  client: McpClient,
  options: ElicitationOptions = {},
): Elicitation {
  const questions = new Map<string, Asked>();
  const running = new Set<RunningCall>();
  const { changed, ...store } = createStore(() => ({
    ...listed([...questions.values()]),
    onDecision,
  }));

  function close(
    asked: Asked,
    outcome: Outcome,
    result: ElicitResult = { action: "cancel" },
  ): void {
    if (!asked.answer) return;
    asked.answer(result);
    Object.assign(asked, { answer: undefined, outcome, isAccepted: result.action === "accept" });
    for (const call of asked.calls) call.closed.push(asked);
    changed();
  }

  async function onDecision(decision: Decision): Promise<Outcome | undefined> {
    const asked = questions.get(decision.approvalId);
    const refusal = asked?.answer && refuseLongNumbers([decision], options);
    if (refusal) return refusal[decision.approvalId];
    const result = asked?.resultFor(decision);
    if (asked) close(asked, result ? CHOSEN[decision.action] : { status: "refused" }, result);
    return asked?.outcome ?? WITHDRAWN;
  }

  function ask(
    params: unknown,
    calls: Set<RunningCall>,
    signal?: AbortSignal,
  ): Promise<ElicitResult> {
    const server = client.getServerVersion();
    const source = options.source ?? textAt(server, "title") ?? textAt(server, "name") ?? "MCP";
    const read = readQuestion(params, source, uniqueId, options);
    const asked: Asked = { ...read, calls, isUnsure: calls.size > 1 };
    for (const call of calls) {
      call.asked.push(asked);
      // A server that asks again may have turned the earlier answer down.
      for (const earlier of call.closed.splice(0)) earlier.isUnsure = true;
    }
    const { mode, expiresAt = Infinity } = parseProposal(asked.proposal);
    const withdraw = (): void => close(asked, WITHDRAWN);
    const stopWaiting = whenPast(expiresAt, () => close(asked, { status: "expired" }));
    const answer = new Promise<ElicitResult>((resolve) => (asked.answer = resolve));
    questions.set(asked.approvalId, asked);
    signal?.addEventListener("abort", withdraw);
    if (mode === "invalid" || signal?.aborted) withdraw();
    changed();
    return answer.finally(() => {
      stopWaiting();
      signal?.removeEventListener("abort", withdraw);
    });
  }

  /** `ended` is absent if the call threw. */
  function end(call: RunningCall, ended?: { result: unknown }): void {
    running.delete(call);
    // After any refusal, a normal result may only be the server saying that it gave up.
    const wasAgreed = call.asked.every(({ isAccepted }) => isAccepted);
    for (const asked of call.asked) {
      asked.calls.delete(call);
      // With SDK 1, accepting after a timeout still runs the tool. So one failure closes them all.
      if (!ended || asked.calls.size === 0) close(asked, WITHDRAWN);
      if (!asked.isAccepted) continue;
      const outcome = ended ? outcomeOfResult(ended.result, asked.proposal) : UNKNOWN;
      if (outcome.status === "unknown") asked.outcome = UNKNOWN;
      else if (wasAgreed && !asked.isUnsure && !asked.isLink) asked.outcome = withoutRetry(outcome);
    }
    changed();
  }

  return {
    ...store,
    handle: (request, context) =>
      ask(get(request, "params"), new Set(running), context?.mcpReq?.signal ?? context?.signal),
    async during(makeCall) {
      const call: RunningCall = { asked: [], closed: [] };
      running.add(call);
      try {
        const result = await makeCall({ timeout: options.timeout ?? DEFAULT_TIMEOUT_MS });
        end(call, { result });
        return result;
      } catch (error) {
        end(call);
        // In the 2025-11-25 revision, a call can fail with the links that it needs first.
        const links = get(error, "code") === URL_REQUIRED && get(error, "data", "elicitations");
        for (const link of listOf(links)) void ask({ ...(link as object), mode: "url" }, new Set());
        throw error;
      }
    },
    withdraw() {
      for (const asked of questions.values()) close(asked, WITHDRAWN);
    },
    clear() {
      for (const [id, { answer }] of questions) if (!answer) questions.delete(id);
      changed();
    },
  };
}
