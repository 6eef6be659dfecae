import type { Outcome } from "../core/decision/outcome.js";
import { put } from "../core/json/value.js";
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

const EDIT_NOTICE_END = "\n\nTool response:";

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
  const byCall = new Map<unknown, unknown>();
  for (const message of listOf(get(run, "messages")).map(fieldsOf)) {
    // Some models use a call id again, and the earlier result is not the new call's.
    for (const call of listOf(get(message, "tool_calls"))) byCall.delete(get(call, "id"));
    byCall.set(textAt(message, "tool_call_id"), message);
  }
  return (action) => {
    const message = action.toolCallId && byCall.get(action.toolCallId);
    if (!message) return undefined;
    if (takesOnlyAnswers(action)) return CHOSEN.approve;
    const texts = textsOf(get(message, "content"));
    const isError = get(message, "status") === "error";
    const decided = get(message, "additional_kwargs", "lc_data", "decision");
    if (decided === "respond") return WITHDRAWN;
    if (decided === "reject" || (isError && texts[0]?.startsWith("User rejected the tool call"))) {
      return texts[0] === CANCELLED_TEXT ? WITHDRAWN : CHOSEN.reject;
    }
    // After an edit, the middleware puts a note to the model before the tool's own result.
    const text = texts.join("\n");
    const noteEnd = text.includes(" Executed instead: ") ? text.indexOf(EDIT_NOTICE_END) : -1;
    return outcomeOfResult(
      noteEnd < 0 ? text : text.slice(noteEnd + EDIT_NOTICE_END.length),
      isError,
    );
  };
}
