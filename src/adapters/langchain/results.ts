import { CHOSEN, WITHDRAWN, type Outcome } from "../../core/decision/outcome.js";
import { equal } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject } from "../../core/json/value.js";
import { CANCELLED_TEXT } from "../shared/decisions.js";
import { get, textsOf } from "../shared/loose.js";
import { outcomeOfResult } from "../shared/results.js";
import type { ResultReader } from "../shared/run-store.js";
import { readTurns, type PastCall } from "./history.js";
import { takesOnlyAnswers, type Action } from "./requests.js";

/** After a per-call edit, the middleware puts this note to the model before the tool's result. */
const EDIT_NOTICE =
  /^.{0,1000}? Executed instead: \S+ with arguments (.*)\.(?:\n\nTool response:|$)/;

export function readResults(run: unknown): ResultReader<Action> {
  const turns = readTurns(get(run, "messages"));
  return (action, proposal) => {
    // Some models use a call id again, and another turn's result is not this call's.
    const turn = turns.findLast(({ id, calls }) =>
      action.turnId ? id === action.turnId : calls.has(action.toolCallId),
    );
    const call = turn?.calls.get(action.toolCallId);
    return call?.result ? outcomeOf(action, call, proposal) : undefined;
  };
}

/** A batched edit replaces the call's arguments in the history. */
function outcomeOf(action: Action, { args, result }: PastCall, proposal: unknown): Outcome {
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
  const outcome = outcomeOfResult(text.slice(notice?.[0].length), proposal, { isError });
  return { ...(isEdited && { arguments: ran }), ...outcome };
}
