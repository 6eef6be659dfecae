import { isUnsafeInteger } from "../../core/json/number.js";
import { readJson, tryReadJson } from "../../core/json/read.js";
import { findPath, isObject, type Json } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { createProposal, type ProposalOptions } from "../../core/proposal/create-proposal.js";
import type { Offer, Proposal } from "../../core/proposal/wire.js";
import type { AdapterOptions, ToolSettings } from "./approvals.js";
import { concealer } from "./concealed.js";
import { longNumberIn } from "./decisions.js";
import { get } from "./loose.js";

/**
 * How the reply carries edited arguments. `plain` is through `JSON.stringify` or
 * `structuredClone`, neither of which keeps a number that a double cannot hold.
 */
export type Edits = "none" | "plain" | "exact";

/** A request as a protocol gives it, and what the reply to it can carry. */
export interface Call extends Partial<
  Pick<Proposal, "proposalType" | "title" | "message" | "source" | "risk" | "fields" | "url">
> {
  approvalId: string;
  tool: string | undefined;
  /** An object or JSON text, if the sender is sound. */
  arguments: unknown;
  schema?: unknown;
  expiresAt?: string;
  edits: Edits;
  offers: Offer[];
}

export function settingsFor(options: AdapterOptions, tool: string | undefined): ToolSettings {
  return (get(options.tools, tool ?? "") ?? {}) as ToolSettings;
}

export function canEdit(edits: Edits, values: Json): boolean {
  return edits === "exact" || (edits === "plain" && !longNumberIn(values));
}

/** The proposal for a call. It never throws: what cannot be read gives an invalid card. */
export function proposalFor(call: Call, options: AdapterOptions): unknown {
  const { edits, schema: sent, arguments: input, ...envelope } = call;
  const { schema: own, ...settings } = settingsFor(options, call.tool);
  // Models write nothing at all for a tool that takes no arguments.
  const values = tryReadJson(input === "" ? {} : input);
  const source = options.source ?? call.source;
  if (!isObject(values)) return unreadable({ ...call, source }, faultIn("The call", input));

  const base: ProposalOptions = {
    ...envelope,
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
    ...(!canEdit(edits, values) && { editable: [] }),
    tool: call.tool ?? "",
    source,
    arguments: values,
  };
  const proposal = attempt(() => createProposal({ ...base, schema: jsonSchema(own ?? sent) }));
  // A form that is no object makes the card read-only, with a notice.
  const shown = proposal ?? attempt(() => ({ ...createProposal(base), form: "unreadable" }));
  if (!shown) return unreadable({ ...call, source }, "The call is too large.");
  if (!settings.message && !isSafeMessage(shown)) delete shown.message;
  return asSent(shown);
}

/** A proposal that cannot be approved, and says why. It can be turned down, so it blocks nothing. */
export function unreadable(
  { approvalId, tool, source, offers }: Pick<Call, "approvalId" | "offers"> & Partial<Call>,
  message: string,
): string {
  return writeJson({
    proposalType: "approval.required",
    approvalId,
    tool,
    source,
    offers,
    message,
  });
}

/** One decision must never answer two requests. */
export function repeated(approvalId: string): string {
  return unreadable({ approvalId, offers: [] }, "Two requests have the same id.");
}

/** Why input is no JSON object. It never quotes the input. */
export function faultIn(name: string, input: unknown): string {
  try {
    readJson(input ?? null);
    return `${name} cannot be read. It is ${input == null ? "missing" : "not a JSON object"}.`;
  } catch (error) {
    return `${name} cannot be read. ${(error as Error).message}`;
  }
}

/**
 * As text, a proposal is equal from one render to the next, and can cross any boundary. But text
 * would pass off an integer that `JSON.parse` has rounded as an exact one.
 */
export function asSent(proposal: object): unknown {
  const json = tryReadJson(proposal);
  return json === undefined || findPath(json, isUnsafeInteger) ? proposal : writeJson(json);
}

function attempt<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

/** Zod and other Standard Schema libraries write their own JSON Schema. */
function jsonSchema(schema: unknown): object | undefined {
  if (schema == null) return undefined;
  const write = get(schema, "~standard", "jsonSchema", "input");
  const plain: unknown = typeof write === "function" ? write({ target: "draft-2020-12" }) : schema;
  return readJson(plain) as object;
}

/** A message is left out if it dumps the arguments, or quotes one that the card conceals. */
function isSafeMessage(proposal: Omit<Proposal, "form">): boolean {
  const { message = "" } = proposal;
  const keys = Object.keys(proposal.arguments);
  const isDump =
    keys.length > 0 &&
    keys.every((key) => message.includes(`"${key}":`) || message.includes(`'${key}':`));
  return !isDump && (!message || concealer(tryReadJson(proposal))(message) === message);
}
