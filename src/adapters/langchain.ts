import type { Decision } from "../core/decision/decision.js";
import { put } from "../core/json/value.js";
import { readActions, takesOnlyAnswers, type Action } from "./langchain/requests.js";
import { readResults } from "./langchain/results.js";
import { CANCELLED_TEXT, editedArguments } from "./shared/decisions.js";
import { get } from "./shared/loose.js";
import { createRunStore, type Answer } from "./shared/run-store.js";
import type { RunApprovals, RunOptions } from "./shared/run-store.js";

export { closeOpenCalls, type LangChainState } from "./langchain/history.js";
export type * from "./shared/approvals.js";
export type { RunApprovals, RunOptions };

/** What `agent.invoke` gives, as it is or after a trip through JSON. */
export interface LangChainRun {
  __interrupt__?: readonly { id?: string; value?: unknown; response_schema?: unknown }[];
  messages?: readonly unknown[];
}

/** The value for `new Command({ resume })`. */
export type LangChainResume = Record<string, unknown>;

/**
 * Cards for `humanInTheLoopMiddleware`, batched or per call, from JavaScript or Python.
 *
 * @param resume Resumes the thread, and gives the run that results.
 */
export function createLangChainApprovals(
  resume: (value: LangChainResume) => LangChainRun | PromiseLike<LangChainRun>,
  options: RunOptions = {},
): RunApprovals<LangChainRun> {
  const requests = (run: LangChainRun): Action[] => readActions(run, options);
  return createRunStore({ requests, reply, results: readResults }, resume, options);
}

/** Keyed by interrupt, so that a late reply cannot answer a newer request. */
function reply(answers: Answer<Action>[]): LangChainResume | undefined {
  const value: LangChainResume = {};
  for (const [action, decision] of answers) {
    const said = decisionFor(action, decision);
    const { interruptId = "", isBatched } = action;
    // A batch that cannot be whole must not leave: a malformed resume sticks to its thread.
    if (!said && isBatched) return undefined;
    if (!said) continue;
    const batch = get(value, interruptId, "decisions");
    if (Array.isArray(batch)) batch.push(said);
    else put<unknown>(value, interruptId, isBatched ? { decisions: [said] } : said);
  }
  if (Object.keys(value).length === 0) return undefined;
  // An interrupt with no id takes its answer bare.
  return (get(value, "") as LangChainResume | undefined) ?? value;
}

function decisionFor(action: Action, decision: Decision | undefined): object | undefined {
  const { allowed, name, editKeys } = action;
  if (decision?.action !== "approve") {
    const message = decision?.action === "reject" ? decision.reason : CANCELLED_TEXT;
    if (allowed.includes("reject")) return { type: "reject", ...(message && { message }) };
    return allowed.includes("respond") ? { type: "respond", message: CANCELLED_TEXT } : undefined;
  }
  if (takesOnlyAnswers(action)) return { type: "respond", message: decision.arguments.answer };
  if (!editedArguments(decision) && allowed.includes("approve")) return { type: "approve" };
  if (!allowed.includes("edit")) return undefined;
  const edited = { name, args: decision.arguments };
  return { type: "edit", ...Object.fromEntries(editKeys.map((key) => [key, edited])) };
}
