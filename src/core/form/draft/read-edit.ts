import { equal } from "../../json/compare.js";
import { LIMITS } from "../../json/limits.js";
import { tryReadJson } from "../../json/read.js";
import { isNumber, type Json } from "../../json/value.js";
import { writeJson } from "../../json/write.js";
import { isGroup } from "../fields/field.js";
import type { Issue } from "../rules/issue.js";
import { restoreLineEndings, withPlainLineEndings } from "../typing/line-endings.js";
import { isMomentKind, momentInputText, momentsFromInput, readMoment } from "../typing/moment.js";
import { numberInputText, readTypedNumber } from "../typing/typed-number.js";
import type { Edit } from "./edits.js";
import { holdsHidden } from "./hidden.js";
import type { Node } from "./node.js";

/** Text that is no value leaves the proposed value in place, and blocks approval. */
export interface Reading {
  value: Json | undefined;
  issue?: Issue;
}

export function accepts({ tree, field }: Node, value: Json): boolean {
  return tree.rules?.accepts(field.schemas, value) ?? true;
}

/** Where no schema speaks, `null` is not on offer: the value's own type is the only guide. */
export function isNullable(node: Node): boolean {
  return node.field.schemas.length > 0 && accepts(node, null);
}

/** A value as the text of its control. A group or a choice has none: it could hold a hidden id. */
export function inputText(
  { field, masked, withheld }: Node,
  value: Json | undefined,
  locale: string,
): string {
  if (value == null || masked || withheld || isGroup(field) || "choices" in field) return "";
  if (field.kind === "json") return writeJson(value, "  ");
  if (isMomentKind(field.kind)) {
    const moment = typeof value === "string" ? readMoment(field.kind, value) : undefined;
    return moment ? momentInputText(moment) : "";
  }
  if (typeof value === "string") return withPlainLineEndings(value);
  return isNumber(value) ? numberInputText(value, locale) : writeJson(value);
}

/** What an edit makes of a value, or `undefined` if the edit is not for a whole value. */
export function readEdit(node: Node, edit: Edit): Reading | undefined {
  const reading = readWhole(node, edit);
  if (reading && holdsHidden(reading.value, node.hidden)) {
    return { value: node.original, issue: { code: "notAllowed" } };
  }
  // Handing back the original keeps its spelling.
  return reading && equal(reading.value, node.original)
    ? { ...reading, value: node.original }
    : reading;
}

function readWhole(node: Node, edit: Edit): Reading | undefined {
  switch (edit.kind) {
    case "removed":
      return { value: undefined };
    case "emptied":
      return emptied(node);
    case "value":
      return readJsonText(node, edit.json);
    case "text":
      return readText(node, edit.text, edit.locale);
    default:
      return undefined;
  }
}

function readJsonText(node: Node, text: string): Reading {
  const value = tryReadJson(text, LIMITS.depth - node.origin.length - 1);
  return value === undefined ? { value: node.original, issue: { code: "json" } } : { value };
}

function readText(node: Node, text: string, locale: string): Reading | undefined {
  const { field, original } = node;
  if (field.kind === "text") {
    if (text === "") return emptied(node);
    return { value: typeof original === "string" ? restoreLineEndings(text, original) : text };
  }
  if (field.kind === "json") return text.trim() ? readJsonText(node, text) : emptied(node);
  if (field.kind === "number") {
    if (!text.trim()) return emptied(node);
    const typed = readTypedNumber(text, locale, field.integer);
    return "error" in typed ? { value: original, issue: { code: typed.error } } : typed;
  }
  if (!isMomentKind(field.kind)) return undefined;
  if (!text) return emptied(node);
  const before = typeof original === "string" ? readMoment(field.kind, original) : undefined;
  const moments = momentsFromInput(field.kind, text, before);
  const value = moments.find((moment) => accepts(node, moment)) ?? moments[0];
  return value === undefined ? { value: original, issue: { code: "dateIncomplete" } } : { value };
}

/** `null` if the schema allows it, else the empty value if that is valid, else no key, else an error. */
function emptied(node: Node): Reading {
  const { field, original } = node;
  const blank = field.kind === "text" ? "" : field.kind === "choices" ? [] : undefined;
  if (original == null || equal(original, blank)) return { value: original };
  if (isNullable(node)) return { value: null };
  if (blank !== undefined && accepts(node, blank)) return { value: blank };
  return node.required ? { value: original, issue: { code: "required" } } : { value: undefined };
}
