import { CHOSEN, UNKNOWN, readOutcome, type Outcome } from "../../core/decision/outcome.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { readEnvelope } from "../../core/proposal/envelope.js";
import { looseWord } from "../../core/proposal/wire.js";
import { concealer } from "./concealed.js";
import { textAt, textsOf } from "./loose.js";

/** What a stack says about a result, beside its content. */
export interface ResultSigns {
  isError?: boolean;
  /** The stack may pass a failure off as an ordinary result, so prose alone proves nothing. */
  mayHideError?: boolean;
  /** The server writes proposals, and so means every state as the kit does. */
  isStated?: boolean;
}

const FAILURE_TEXT =
  /^\s*(?:\w*(?:error|exception)\b|an error occurred|failed\b|traceback\b|tool '[^']*' timed out)/i;
const FAILURE_KEY = /^(?:is_?error|errors?|error_?(?:code|message)|exception)$/i;
const FAILURE_WORD = /error|fail|unknown|time-?d?-?out|^[45]\d\d$/;
const SUCCESS_WORD = /^(?:ok|success(?:ful)?|succeeded|done|complete|2(?!02)\d\d)$/;
const SUCCESS_TEXT =
  /^(?:[a-z]+ )?(?:ok|done|success\w*|completed|sent|saved|created|updated|deleted)\b/i;
const DOUBT = /\b(?:no(?:t|ne|thing)?|never|but|partial\w*|fail\w*|error\w*|0)\b|n['’]t/i;

/** Words that a tool may well use of its own work, as in `{"status": "withdrawn"}` for money. */
const EVERYDAY_STATES: unknown[] = ["rejected", "dismissed", "declined", "expired", "withdrawn"];

const SUCCESS_OF = { execute: "completed", draft: "drafted", "maker-checker": "awaiting-checker" };

/**
 * What a tool's result says about an approved proposal. One that reports a failure is `unknown`,
 * since a tool can fail after it has acted. Error texts are never passed on: they quote arguments
 * and stack traces.
 */
export function outcomeOfResult(
  result: unknown,
  proposal: unknown,
  signs: ResultSigns = {},
): Outcome {
  const outcome = judge(...unwrap(result, signs));
  if (outcome === "success") {
    const json = tryReadJson(proposal);
    const { type, effect } = readEnvelope(isObject(json) ? json : {}, []);
    // An answer to a question may have been a no.
    return type === "approval.required" ? { status: SUCCESS_OF[effect] } : CHOSEN.approve;
  }
  if (signs.isStated) return outcome;
  return EVERYDAY_STATES.includes(outcome.status) ? CHOSEN.approve : concealed(outcome, proposal);
}

type Parts = [data: JsonObject | undefined, text: string | undefined, signs: ResultSigns];

function unwrap(result: unknown, signs: ResultSigns): Parts {
  const firstObject = (all: unknown[]): JsonObject | undefined =>
    all.map((one) => tryReadJson(one)).find(isObject);
  const texts = textsOf(typeof result === "boolean" ? String(result) : result);
  const data = firstObject(texts.length > 0 ? texts : [result]);
  const { content, structuredContent, status, isError } = data ?? {};
  if (status !== undefined || (!Array.isArray(content) && structuredContent === undefined))
    return [data, texts[0], signs];
  // An MCP tool's result, as it is or as agent frameworks pass it on. It flags its own errors.
  const inner = textsOf(content);
  const flags = { isError: signs.isError || Boolean(isError) };
  return [firstObject([...inner, structuredContent]), inner[0], flags];
}

function judge(...[data, text, { isError, mayHideError }]: Parts): Outcome | "success" {
  const stated = data && readOutcome(data);
  const word = wordIn(data?.status ?? data?.statusCode);
  if (stated?.status === "refused" || word === "unknown") return stated ?? UNKNOWN;
  const hasFailed =
    isError ||
    Object.entries(data ?? {}).some(([key, value]) => FAILURE_KEY.test(key) && isSet(value)) ||
    data?.success === false ||
    data?.ok === false ||
    FAILURE_WORD.test(word) ||
    FAILURE_TEXT.test(text ?? "");
  if (hasFailed) return UNKNOWN;
  if (stated && stated.status !== "unknown" && stated.status !== "pending") return stated;
  // "queued", or a further proposal, is not done.
  if (textAt(data, "proposalType")) return CHOSEN.approve;
  if (word) return SUCCESS_WORD.test(word) ? "success" : CHOSEN.approve;

  const values = Object.values(data ?? {});
  if (values.includes(true)) return "success";
  const prose = data ? (textAt(data, "message") ?? textAt(data, "detail")) : text;
  const isUnclear = mayHideError && prose !== undefined && !saysSuccess(prose);
  return isUnclear || values.includes(false) || text === "false" ? CHOSEN.approve : "success";
}

const saysSuccess = (prose: string): boolean => SUCCESS_TEXT.test(prose) && !DOUBT.test(prose);

const isSet = (value: Json): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

const wordIn = (status: Json = ""): string =>
  looseWord(typeof status === "object" ? "" : String(status));

/** A tool does not know which of its arguments the host hides, and may quote them. */
function concealed(outcome: Outcome, proposal: unknown): Outcome {
  const { message, reference, ...rest } = outcome;
  if (!message && !reference) return outcome;
  const conceal = concealer(tryReadJson(proposal));
  const isSafe = (text = ""): boolean => conceal(text) === text;
  return {
    ...rest,
    ...(message && { message: conceal(message) }),
    ...(isSafe(reference?.label) && isSafe(reference?.url) && reference && { reference }),
  };
}
