import { review, type PlacedIssue, type Review, type Sheet } from "../form/draft/review.js";
import { walkRows, type Row } from "../form/draft/row.js";
import type { IssueCode } from "../form/rules/issue.js";
import type { PatternCheck } from "../form/rules/rules.js";
import { flatten, restrictions } from "../form/schema/schema.js";
import { diff } from "../json/compare.js";
import { isUnsafeInteger } from "../json/number.js";
import { readJson } from "../json/read.js";
import { toPlain } from "../json/spelling.js";
import { findPath, isObject, type JsonObject, type Path } from "../json/value.js";
import { parseProposal, type ParsedProposal } from "../proposal/parse-proposal.js";
import { replayArguments } from "./replay-arguments.js";

export interface VerifyOptions {
  /** The time against which the deadline is checked. Default: now. */
  now?: Date | number;
  /** Judges the patterns that the kit cannot run. Without it, an edit under one is refused. */
  checkPattern?: PatternCheck;
}

export type VerifyErrorCode =
  | "proposal-invalid"
  | "decision-invalid"
  | "not-approved"
  | "other-proposal"
  | "expired"
  | "number-inexact"
  | "not-editable"
  | "rule-skipped"
  | IssueCode;

/** It fits an outcome's `fieldErrors`, and never quotes a value. */
export interface VerifyError {
  code: VerifyErrorCode;
  /** A path into the arguments; empty when the fault is not about one. */
  path: Path;
  message: string;
}

export type Verdict = { ok: true; arguments: JsonObject } | { ok: false; errors: VerifyError[] };

function refuse(code: VerifyErrorCode, message: string, path: Path = []): Verdict {
  return { ok: false, errors: [{ code, path, message }] };
}

/**
 * The server's final check of a decision against the proposal that it stored. Each may be JSON text
 * or an object. It accepts what the card could have sent, trusts `arguments` alone, and never throws.
 */
export function verifyDecision(
  proposal: unknown,
  decision: unknown,
  options: VerifyOptions = {},
): Verdict {
  const parsed = parseProposal(proposal);
  if (parsed.mode === "invalid") {
    return refuse("proposal-invalid", parsed.diagnostics.at(-1)?.message ?? "");
  }
  try {
    const sent = readJson(decision);
    if (!isObject(sent)) return refuse("decision-invalid", "The decision is not a JSON object.");
    const refusal = checkEnvelope(parsed, sent, Number(options.now ?? Date.now()));
    return (
      refusal ?? checkArguments(parsed.sheet, sent.arguments as JsonObject, options.checkPattern)
    );
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    return refuse("decision-invalid", `The decision cannot be checked. ${cause}`.trim());
  }
}

function checkEnvelope(
  proposal: ParsedProposal,
  sent: JsonObject,
  now: number,
): Verdict | undefined {
  if (sent.approvalId !== proposal.approvalId || sent.tool !== proposal.tool) {
    return refuse("other-proposal", "The decision is for another approval or tool.");
  }
  if (sent.action !== "approve" || !proposal.offers.includes("approve")) {
    return refuse("not-approved", "The decision is not an approval that was on offer.");
  }
  if (proposal.diagnostics.some(({ path }) => path[0] === "expiresAt")) {
    return refuse("expired", "The deadline of the proposal cannot be read.");
  }
  if (proposal.expiresAt !== undefined && !(now < proposal.expiresAt)) {
    return refuse("expired", "The deadline has passed.");
  }
  return isObject(sent.arguments)
    ? undefined
    : refuse("decision-invalid", '"arguments" is not an object.');
}

function checkArguments(sheet: Sheet, values: JsonObject, checkPattern?: PatternCheck): Verdict {
  for (const { path, to = null } of diff(sheet.original, values)) {
    const below = findPath(to, isUnsafeInteger);
    const advice = "An integer may have lost digits. Pass the decision as JSON text.";
    if (below) return refuse("number-inexact", advice, [...path, ...below]);
  }
  const result = review(sheet, replayArguments(sheet, values), checkPattern);
  const forbidden = diff(result.arguments, values).map(({ path }): VerifyError => ({
    code: "not-editable",
    path,
    message: "This value cannot be changed.",
  }));
  const errors = forbidden.length > 0 ? forbidden : result.errors.map(describe);
  if (errors.length > 0) return { ok: false, errors };
  const unchecked = uncheckedEdit(sheet, result, checkPattern !== undefined);
  if (unchecked) {
    return refuse(
      "rule-skipped",
      "This change falls under a rule that could not be checked.",
      unchecked,
    );
  }
  // The replayed arguments equal the sent ones, and spell untouched numbers as they were stored.
  return { ok: true, arguments: toPlain(result.arguments) };
}

function describe({ code, path, limit }: PlacedIssue): VerifyError {
  const rule = limit === undefined ? code : `${code} ${String(limit)}`;
  return { code, path, message: `This value breaks a rule of the form (${rule}).` };
}

function uncheckedEdit({ form }: Sheet, { rows }: Review, hasCheck: boolean): Path | undefined {
  const changed = [...walkRows(rows)].filter((row) => row.changed);
  const skipsAll = form?.crossRuleFault !== undefined || (form?.skipsCrossRule && !hasCheck);
  return changed.find((row) => skipsAll || isUnderFault(row) || (!hasCheck && isUnderSkipped(row)))
    ?.node.origin;
}

/** A value sent whole, past the members that would have fallen back. */
function isUnderFault({ node, value, children, isOpen }: Row): boolean {
  const isWhole = value != null && !isOpen && children.length === 0;
  return isWhole && node.field.schemas.some((schema) => schema.reachedFault);
}

function isUnderSkipped({ node, value, isOpen, children }: Row): boolean {
  const { schemas } = node.field;
  if (value == null || !schemas.some((schema) => schema.reachesSkipped)) return false;
  if (!isOpen && children.length === 0) return true;
  // A group answers for the rules across its members; each member answers for its own.
  const parts = flatten(schemas);
  const branches = flatten(parts.flatMap(({ anyOf = [], oneOf = [] }) => [...anyOf, ...oneOf]));
  const isPlain = node.field.kind !== "union" && node.parent?.field.kind !== "union";
  const rules = [...parts, ...branches].flatMap(restrictions);
  const isOnlyNullable = branches.filter((branch) => !branch.types?.includes("null")).length < 2;
  return rules
    .concat(isPlain && !isOnlyNullable ? branches : [])
    .some((rule) => rule.reachesSkipped);
}
