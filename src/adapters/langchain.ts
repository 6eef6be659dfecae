import type { Outcome } from "../core/decision/outcome.js";
import { equal } from "../core/json/compare.js";
import { tryReadJson } from "../core/json/read.js";
import { isObject, put } from "../core/json/value.js";
import { fieldsOf, readActions, takesOnlyAnswers, type Action } from "./langchain/requests.js";
import { get, listOf, textAt, textsOf } from "./shared/loose.js";
import { CANCELLED_TEXT, CHOSEN, editedArguments, outcomeOfResult } from "./shared/results.js";
import { WITHDRAWN } from "./shared/results.js";
import { createRunStore, type Answer } from "./shared/run-store.js";
import type { RunApprovals, RunOptions } from "./shared/run-store.js";

export type * from "./shared/approvals.js";
export type { RunApprovals, RunOptions };

/** What `agent.invoke` gives, as it is or after a trip through JSON. */
export interface LangChainRun {
  __interrupt__?: readonly { id?: string; value?: unknown; response_schema?: unknown }[];
  messages?: readonly unknown[];
}

/** The value for `new Command({ resume })`. */
export type LangChainResume = Record<string, unknown>;

/** After a per-call edit, the middleware puts this note to the model before the tool's result. */
const EDIT_NOTICE =
  /^.{0,1000}? Executed instead: \S+ with arguments (.*)\.(?:\n\nTool response:|$)/;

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
  return createRunStore({ requests, reply, results }, resume, options);
}

/** Keyed by interrupt, so that a late reply cannot answer a newer request. */
function reply(answers: Answer<Action>[]): LangChainResume | undefined {
  const value: LangChainResume = {};
  for (const [action, decision] of answers) {
    const said = decisionFor([action, decision]);
    const { interruptId = "", isBatched } = action;
    // A batch that cannot be whole must not leave: a malformed resume sticks to its thread.
    if (!said && isBatched) return undefined;
    if (!said) continue;
    const batch = get(value, interruptId, "decisions");
    if (Array.isArray(batch)) batch.push(said);
    else put<unknown>(value, interruptId, isBatched ? { decisions: [said] } : said);
  }
  if (Object.keys(value).length === 0) return undefined;
  return (get(value, "") as LangChainResume | undefined) ?? value;
}

function decisionFor([action, decision]: Answer<Action>): object | undefined {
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

function results(run: LangChainRun): (action: Action) => Outcome | undefined {
  const calls = new Map<unknown, { args?: unknown; result?: unknown }>();
  for (const message of listOf(get(run, "messages")).map(fieldsOf)) {
    // Some models use a call id again, and the earlier result is not the new call's.
    for (const call of listOf(get(message, "tool_calls"))) {
      calls.set(get(call, "id"), { args: get(call, "args") });
    }
    const id = textAt(message, "tool_call_id");
    if (id) calls.set(id, { ...calls.get(id), result: message });
  }
  return (action) => {
    const { args, result } = (action.toolCallId && calls.get(action.toolCallId)) || {};
    return result ? outcomeOf(action, args, result) : undefined;
  };
}

/** `args` are the call's in the history, where a batched edit replaces them. */
function outcomeOf(action: Action, args: unknown, result: unknown): Outcome {
  if (takesOnlyAnswers(action)) return CHOSEN.approve;
  const text = textsOf(get(result, "content")).join("\n");
  const isError = get(result, "status") === "error";
  const decided = get(result, "additional_kwargs", "lc_data", "decision");
  if (decided === "respond" || text === CANCELLED_TEXT) return WITHDRAWN;
  if (decided === "reject" || (isError && text.startsWith("User rejected the tool call"))) {
    return CHOSEN.reject;
  }
  const notice = EDIT_NOTICE.exec(text);
  const ran = tryReadJson(notice?.[1] ?? args);
  const isEdited = isObject(ran) && !equal(ran, tryReadJson(action.call[1]));
  const outcome = outcomeOfResult(text.slice(notice?.[0].length), isError);
  return { ...(isEdited && { arguments: ran }), ...outcome };
}
