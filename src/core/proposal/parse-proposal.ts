import { isEditable } from "../form/draft/abilities.js";
import type { Node } from "../form/draft/node.js";
import { proposedRow } from "../form/draft/resolve.js";
import { proposedIssues, type Sheet } from "../form/draft/review.js";
import { canonical } from "../json/compare.js";
import { TooManyRowsError } from "../json/limits.js";
import { isUnsafeInteger } from "../json/number.js";
import { readJson } from "../json/read.js";
import { findPath, isObject, type JsonObject } from "../json/value.js";
import { InvalidProposal, type Diagnostic } from "./diagnostic.js";
import { envelopeIfOverlong } from "./early-refusal.js";
import { checkEssentials, readEnvelope, type Envelope } from "./envelope.js";
import { rowDiagnostics } from "./row-diagnostics.js";
import { readSheet } from "./sheet.js";
import type { Proposal } from "./wire.js";

export const MODES = ["editable", "partial", "read-only", "invalid"] as const;
export type Mode = (typeof MODES)[number];

export interface ParsedProposal extends Envelope {
  mode: Mode;
  diagnostics: Diagnostic[];
  /** The same for two proposals exactly when source, id, tool and arguments are. */
  identity: string;
  /** The kit's working model of the rows. Its shape may change in any release. */
  sheet: Sheet;
}

const LONGEST_SALVAGED_TEXT = 1_000_000;

/** Reads what a server sent, as JSON text or as a parsed object. It never throws. */
export function parseProposal(input: unknown): ParsedProposal {
  const diagnostics: Diagnostic[] = [];
  let raw: JsonObject | undefined;
  let envelope: Envelope | undefined;
  try {
    envelope = envelopeIfOverlong(input);
    if (envelope) throw new TooManyRowsError();
    const json = readJson(input);
    if (!isObject(json)) throw new SyntaxError("It is not a JSON object.");
    envelope = readEnvelope((raw = json), diagnostics);
    checkEssentials(raw, envelope);
    if (typeof input !== "string") checkExactness(raw);
    const sheet = readSheet(raw as unknown as Proposal, diagnostics);
    const isFormUsed = !diagnostics.some(({ code }) => code === "form-mismatch");
    if (isFormUsed) for (const found of rowDiagnostics(sheet)) diagnostics.push(found);
    checkVisibility(sheet, envelope);
    proposedIssues(sheet);
    const identity = identify(envelope, raw);
    return Object.assign(envelope, {
      mode: modeOf(sheet, diagnostics),
      diagnostics,
      identity,
      sheet,
    });
  } catch (error) {
    envelope ??= readEnvelope(salvage(input), []);
    const fault = explain(error);
    return {
      ...envelope,
      mode: "invalid",
      diagnostics: [...diagnostics, fault],
      identity: identify(envelope, fault.code === "too-large" ? undefined : raw),
      sheet: { original: {}, nodes: [] },
    };
  }
}

function explain(error: unknown): Diagnostic {
  if (error instanceof InvalidProposal) return error.diagnostic;
  const code = error instanceof RangeError ? "too-large" : "proposal-invalid";
  const isOurs = error instanceof RangeError || error instanceof SyntaxError;
  return {
    code,
    path: [],
    message: `The proposal cannot be read. ${isOurs ? error.message : ""}`.trim(),
  };
}

/** The id of a proposal that cannot be read whole, so that it can still be rejected. */
function salvage(input: unknown): JsonObject {
  try {
    const isShortText = typeof input === "string" && input.length <= LONGEST_SALVAGED_TEXT;
    const { approvalId, tool, source } = (isShortText ? JSON.parse(input) : input) as JsonObject;
    const texts = Object.entries({ approvalId, tool, source });
    return Object.fromEntries(texts.filter(([, text]) => typeof text === "string")) as JsonObject;
  } catch {
    return {};
  }
}

function identify({ source, approvalId, tool }: Envelope, raw: JsonObject | undefined): string {
  return canonical([source ?? null, approvalId ?? null, tool, raw?.arguments ?? null]);
}

function checkExactness(raw: JsonObject): void {
  for (const key of ["arguments", "fields"]) {
    const path = findPath(raw[key] ?? null, isUnsafeInteger);
    if (!path) continue;
    const message =
      "An integer is too long to have survived JSON.parse. Pass the proposal as JSON text instead.";
    throw new InvalidProposal("number-inexact", [key, ...path], message);
  }
}

/** An optional property with no entry and no value starts out of sight. */
export function isFolded(node: Node): boolean {
  return node.original === undefined && !node.required && !node.hasEntry && !node.parent?.isNew;
}

function checkVisibility({ original, nodes }: Sheet, { message }: Envelope): void {
  if (Object.keys(original).length === 0 || message || !nodes.every(isFolded)) return;
  const advice = 'The call has arguments, but no "fields", "form" or "message" shows any of them.';
  throw new InvalidProposal("nothing-to-show", ["fields"], advice);
}

function modeOf({ nodes }: Sheet, diagnostics: Diagnostic[]): Mode {
  if (!nodes.some((node) => isEditable(proposedRow(node)))) return "read-only";
  const fellBack = diagnostics.some(
    ({ code }) => code === "field-unsupported" || code === "value-mismatch",
  );
  return fellBack ? "partial" : "editable";
}
