import type { Decision } from "../../core/decision/decision.js";
import { tryReadJson } from "../../core/json/read.js";
import { toPlain } from "../../core/json/spelling.js";
import { isObject, member, typeOf, type Json, type JsonObject } from "../../core/json/value.js";
import type { Offer } from "../../core/proposal/wire.js";
import type { AdapterOptions } from "../shared/approvals.js";
import { carriedProposal } from "../shared/carried-proposal.js";
import { get, listOf, textAt } from "../shared/loose.js";
import { faultIn, proposalFor, unreadable } from "../shared/proposal-for.js";
import { headed, questionFor, type Question } from "../shared/question.js";

/** Where an elicitation's `_meta` carries a whole proposal, as JSON text or as an object. */
export const PROPOSAL_META_KEY = "approval-card-kit/proposal";

type Answer = string | number | boolean | string[];

/** A type alias, because the SDKs' result types have an index signature. */
export type ElicitResult = {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, Answer>;
};

export interface ReadQuestion {
  approvalId: string;
  proposal: unknown;
  isLink: boolean;
  /** Gives `undefined` for an edit that no reply can hold. */
  resultFor: (decision: Decision) => ElicitResult | undefined;
}

/** A reply has no room for a reason. */
const OFFERS: Offer[] = ["approve", "reject", "dismiss"];

/** `uniqueId` turns the id that a request would like into one that no earlier card has had. */
export function readQuestion(
  params: unknown,
  source: string,
  uniqueId: (wanted: string) => string,
  options: AdapterOptions,
): ReadQuestion {
  const mode = get(params, "mode") ?? "form";
  const isLink = mode === "url";
  const carried = isLink ? undefined : get(params, "_meta", PROPOSAL_META_KEY);
  const sent = tryReadJson(carried ?? null);
  const approvalId = uniqueId(textAt(sent, "approvalId") ?? "question");
  const schema = tryReadJson(get(params, "requestedSchema") ?? null);
  const properties = member(schema, "properties");
  const keys = isObject(properties) ? Object.keys(properties) : [];
  const question: Question = {
    approvalId,
    tool: isLink ? "link" : "question",
    source,
    message: textAt(params, "message"),
    edits: "plain",
    offers: OFFERS,
  };
  // Beside a proposal, a server may ask other clients for a plain yes.
  const confirms =
    carried != null &&
    member(member(properties, "approved"), "type") === "boolean" &&
    get(sent, "arguments", "approved") === undefined;

  function propose(): unknown {
    if (isLink) {
      const link = { ...question, ...headed(question), url: textAt(params, "url"), arguments: {} };
      return proposalFor({ ...link, proposalType: "link.required" }, { source });
    }
    if (mode !== "form") return unreadable(question, "Its mode is neither form nor url.");
    if (!isObject(properties))
      return unreadable(question, "Its requestedSchema has no properties.");
    if (carried == null) return questionFor({ ...question, schema }, { source });
    const values = toPlain(member(sent, "arguments") ?? null);
    const hasAnswer = (key: unknown): boolean =>
      (confirms && key === "approved") || isAnswer(member(values, String(key)));
    if (!isObject(sent)) return unreadable(question, faultIn("The proposal", carried));
    if (!listOf(member(schema, "required")).every(hasAnswer)) {
      return unreadable(question, "Its requestedSchema needs an answer that the proposal lacks.");
    }
    const editable = keys.filter((key) => {
      const value = member(values, key);
      return value == null || isAnswer(value);
    });
    const own = { ...sent, approvalId, form: withoutEmptying(sent, editable) };
    return carriedProposal(own, { ...question, editable }, options).proposal;
  }

  function resultFor(decision: Decision): ElicitResult | undefined {
    if (decision.action === "reject") return { action: "decline" };
    if (decision.action === "dismiss") return { action: "cancel" };
    if (isLink) return { action: "accept" };
    const isDropped = decision.changes.some(({ path: [key = ""] }) => {
      const value = member(decision.arguments, key);
      return value == null ? get(sent, "arguments", String(key)) != null : !isAnswer(value);
    });
    if (isDropped) return undefined;
    const answers = keys.flatMap((key) => {
      const value = confirms && key === "approved" ? true : member(decision.arguments, key);
      return isAnswer(value) ? [[key, value] as const] : [];
    });
    return { action: "accept", content: Object.fromEntries(answers) };
  }

  return { approvalId, proposal: propose(), isLink, resultFor };
}

/** A reply can only leave an emptied value out, and the server would then run the one it stored. */
function withoutEmptying(proposal: JsonObject, keys: string[]): Json | undefined {
  const { form } = proposal;
  if (!isObject(form) || !isObject(form.properties)) return form;
  const kept = keys.flatMap((key) => {
    const value = member(proposal.arguments, key);
    if (value == null || member(form.properties, key) === undefined) return [];
    return [[key, { type: typeOf(value) }] as const];
  });
  const rule = { required: kept.map(([key]) => key), properties: Object.fromEntries(kept) };
  return { ...form, allOf: [...(listOf(form.allOf) as Json[]), rule] };
}

/** The SDKs refuse a reply that holds `null` or an object. */
function isAnswer(value: Json | undefined): value is Answer {
  return Array.isArray(value)
    ? value.every((item) => typeof item === "string")
    : value !== undefined && typeof value !== "object";
}
