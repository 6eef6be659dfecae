import { nonBlank } from "../../core/form/fields/hints.js";
import { keyAsWords } from "../../core/form/typing/words.js";
import { readJson, tryReadJson } from "../../core/json/read.js";
import { isObject, member, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import type { Proposal } from "../../core/proposal/wire.js";
import type { AdapterOptions } from "./approvals.js";
import { proposalFor, type Call } from "./proposal-for.js";

export type Question = Omit<Call, "arguments">;

const LONGEST_HEADING = 100;

/** A question has no tool to name it, so a short message is its heading. */
export function headed({ title, message, source }: Question): Pick<Call, "title" | "message"> {
  const isShort = message && message.length <= LONGEST_HEADING && !message.includes("\n");
  return isShort && !title
    ? { title: message, message: undefined }
    : { title: title ?? source, message };
}

/** A form to fill in. It starts from its defaults, so the person sees each value that will be sent. */
export function questionFor(question: Question, { source }: AdapterOptions): unknown {
  const listed = member(tryReadJson(question.schema ?? null), "properties");
  const properties = Object.entries(isObject(listed) ? listed : {});
  const defaults = properties.flatMap(([key, property]) => {
    const value = member(property, "default");
    return value == null ? [] : [[key, value]];
  });
  // An entry keeps an optional answer from being folded out of sight.
  const entries = properties.map(([name, property]) => {
    return { name, label: nonBlank(member(property, "title")) ?? keyAsWords(name) };
  });
  const call: Call = {
    ...question,
    ...headed(question),
    proposalType: "input.required",
    arguments: Object.fromEntries(defaults) as JsonObject,
    fields: [...(question.fields ?? []), ...entries],
  };
  return proposalFor(call, { source });
}

/** A form below the call that it is about, whose arguments are there to read. */
export function questionAbout(call: Call, question: Question, options: AdapterOptions): unknown {
  const about = proposalFor(call, options);
  const { mode, title } = parseProposal(about);
  if (mode === "invalid") return about;
  const { fields = [], message, risk } = readJson(about) as unknown as Proposal;
  // Neither a name nor a bare label may tie an argument to an answer of the same name.
  const words = writeJson(question.schema).toLowerCase();
  const entries = fields.map(({ label, value = "••••", unit, mask }) => {
    const isTaken = words.includes(JSON.stringify(label.trim().toLowerCase()));
    return { label: isTaken ? `${label}:` : label, value, unit, mask };
  });
  return questionFor({ ...question, fields: entries, message, title, risk }, options);
}
