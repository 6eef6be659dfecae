import { nonBlank } from "../form/fields/hints.js";
import { tryReadJson } from "../json/read.js";
import {
  isNumber,
  isObject,
  member,
  type Json,
  type JsonObject,
  type Path,
} from "../json/value.js";
import { looseWord } from "../proposal/wire.js";

export const STATES = [
  "pending",
  "held",
  "submitting",
  "approved",
  "rejected",
  "dismissed",
  "completed",
  "drafted",
  "awaiting-checker",
  "declined",
  "refused",
  "unknown",
  "expired",
  "withdrawn",
] as const;
export type State = (typeof STATES)[number];

export interface FieldError {
  /** A path into the arguments. */
  path: Path;
  message: string;
}

/** The server's word on what became of a proposal. */
export interface Outcome {
  /** Read loosely: `AWAITING_CHECKER` is `awaiting-checker`. Any other word is `unknown`. */
  status: State | (string & {});
  message?: string;
  /** What ran. A restored receipt without it is marked "as proposed". */
  arguments?: JsonObject;
  /** A request number, or a link to the draft. */
  reference?: { label: string; url?: string };
  decidedBy?: string;
  decidedAt?: string;
  fieldErrors?: FieldError[];
  retryable?: boolean;
}

export interface ReadOutcome extends Outcome {
  status: State;
}

/** What the person chose, and no more. */
export const CHOSEN = {
  approve: { status: "approved" },
  reject: { status: "rejected" },
  dismiss: { status: "dismissed" },
} as const;
export const UNKNOWN = { status: "unknown" } as const;
export const WITHDRAWN = { status: "withdrawn" } as const;

/**
 * Reads an outcome from an object or from JSON text. Gives `undefined` for anything that has no
 * `status`, and `unknown` for a status that is not the server's to give.
 */
export function readOutcome(input: unknown): ReadOutcome | undefined {
  const json = tryReadJson(input);
  // An object that is not JSON, such as a `Response`, can still have a status.
  const loose = json === undefined && typeof input === "object" ? input : json;
  const { status } = (loose ?? {}) as { status?: unknown };
  if (status === undefined) return undefined;
  const word = typeof status === "string" ? looseWord(status) : "";
  const state = STATES.find((one) => one === word && one !== "held" && one !== "submitting");
  if (!state || !isObject(json)) return { status: state === "pending" ? state : "unknown" };

  const label = asText(member(json.reference, "label"));
  const fieldErrors = Array.isArray(json.fieldErrors)
    ? json.fieldErrors.flatMap(readFieldError)
    : [];
  const outcome: ReadOutcome = {
    status: state,
    message: nonBlank(json.message),
    arguments: isObject(json.arguments) ? json.arguments : undefined,
    reference: label ? { label, url: nonBlank(member(json.reference, "url")) } : undefined,
    decidedBy: nonBlank(json.decidedBy),
    decidedAt: nonBlank(json.decidedAt),
    fieldErrors: fieldErrors.length > 0 ? fieldErrors : undefined,
    retryable: json.retryable === true || undefined,
  };
  return Object.fromEntries(
    Object.entries(outcome).filter(([, value]) => value !== undefined),
  ) as ReadOutcome;
}

function asText(value: Json | undefined): string | undefined {
  return isNumber(value) ? String(value) : nonBlank(value);
}

function readFieldError(error: Json): FieldError[] {
  const message = nonBlank(member(error, "message"));
  const keys = [member(error, "path") ?? []].flat();
  const path = keys.filter((key) => typeof key === "string" || typeof key === "number");
  return message ? [{ path, message }] : [];
}

/** Looks outcomes up by approval id. One for an id that two proposals share could be either's. */
export function outcomeFinder(
  byId: unknown,
  proposals: { approvalId?: string }[],
): (approvalId?: string) => unknown {
  const uses = new Map<string | undefined, number>();
  for (const { approvalId } of proposals) uses.set(approvalId, (uses.get(approvalId) ?? 0) + 1);
  return (approvalId = "") => {
    const isListed = typeof byId === "object" && byId !== null && Object.hasOwn(byId, approvalId);
    const outcome = isListed ? (byId as Record<string, unknown>)[approvalId] : undefined;
    const isAmbiguous = outcome != null && uses.get(approvalId) !== 1;
    return isAmbiguous && readOutcome(outcome)?.status !== "pending"
      ? { status: "unknown" }
      : outcome;
  };
}

export function allowsRetry(outcome: Outcome | undefined): boolean {
  return outcome?.status === "refused" && Boolean(outcome.retryable ?? outcome.fieldErrors);
}

/** For a request that has been used up: the card must not open again. */
export function withoutRetry(outcome: Outcome): Outcome {
  if (!allowsRetry(outcome)) return outcome;
  const { retryable: _retryable, fieldErrors: _fieldErrors, ...rest } = outcome;
  return rest;
}
