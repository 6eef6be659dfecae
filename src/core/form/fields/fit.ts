import { canonical, equal } from "../../json/compare.js";
import { isContainer, isNumber, isObject, member, typeOf, type Json } from "../../json/value.js";
import { distance } from "../rules/read-errors.js";
import type { Rules } from "../rules/rules.js";
import type { Choice } from "../schema/schema.js";
import { isMomentKind, readMoment } from "../typing/moment.js";
import { holdsCovered } from "./cover.js";
import type { Field, UnionShape, Variant } from "./field.js";

const indexes = new WeakMap<Choice[], Map<string, number>>();

/** The position of a value among choices, or -1. */
export function choiceIndex(choices: Choice[], value: Json | undefined): number {
  if (value === undefined) return -1;
  if (choices.length < 20) return choices.findIndex((choice) => equal(choice.value, value));
  let index = indexes.get(choices);
  if (!index) {
    index = new Map(choices.map((choice, at) => [canonical(choice.value), at]));
    indexes.set(choices, index);
  }
  return index.get(canonical(value)) ?? -1;
}

/** Whether the field's control can hold the value. Breaking a rule is another matter. */
export function fits(field: Field, value: Json): boolean {
  if (value === null) return true;
  switch (field.kind) {
    case "text":
      return typeof value === "string";
    case "number":
      return isNumber(value);
    case "boolean":
      return typeof value === "boolean";
    case "choice":
      return choiceIndex(field.choices, value) >= 0;
    case "choices":
      return Array.isArray(value) && value.every((item) => choiceIndex(field.choices, item) >= 0);
    case "object":
      return isObject(value);
    case "list":
      return Array.isArray(value);
    case "union":
      return candidates(field, value).length > 0;
    case "json":
      return true;
    case "unsupported":
      return false;
    default:
      return typeof value === "string" && readMoment(field.kind, value) !== undefined;
  }
}

/** Why a value does not fit, without quoting it. */
export function misfit({ kind }: Field, value: Json): string {
  if (kind === "union") return "The value fits none of the variants.";
  if (kind === "choice" || (kind === "choices" && Array.isArray(value))) {
    return "The value is not among the choices.";
  }
  const isMoment = isMomentKind(kind);
  if (isMoment && typeof value === "string") return `The value is not an RFC 3339 ${kind}.`;
  const isList = kind === "list" || kind === "choices";
  const expected = isMoment || kind === "text" ? "string" : isList ? "array" : kind;
  return `The value is of type ${typeOf(value)}, and the form expects ${expected}.`;
}

function candidates({ variants, tagKey }: UnionShape, value: Json): Variant[] {
  const tag = tagKey === undefined ? undefined : member(value, tagKey);
  return variants.filter(
    (variant) =>
      (tag == null || variant.tag === undefined || equal(variant.tag, tag)) &&
      fits(variant.field, value),
  );
}

/** The position of the variant that describes the value best, or -1. */
export function pickVariant(union: UnionShape, value: Json | undefined, rules?: Rules): number {
  const fitting = value == null ? [] : keepingMasks(candidates(union, value), value);
  if (value == null || fitting.length < 2) return union.variants.indexOf(fitting[0] as Variant);
  const scores = fitting.map(({ field, branches }) => {
    const broken = distance(branches.flatMap((branch) => rules?.check(branch, value) ?? []));
    return broken + vagueness(field, value);
  });
  return union.variants.indexOf(fitting[scores.indexOf(Math.min(...scores))] as Variant);
}

/** One broken rule must not hand a value with masked or titled members to a variant that shows anything. */
function keepingMasks(fitting: Variant[], value: Json): Variant[] {
  if (fitting.length < 2 || !isContainer(value)) return fitting;
  const specific = fitting.filter(({ field }) => !takesAnything(field));
  const hasRival = specific.length < fitting.length;
  return hasRival && specific.some(({ field }) => masksPartOf(field, value)) ? specific : fitting;
}

/** An open object is not among these: its keys take the hints of the variants that list them. */
function takesAnything(field: Field): boolean {
  if (field.kind !== "list" || field.prefix.length > 0) return field.kind === "json";
  const item = field.item();
  if (holdsCovered(item)) return false;
  return (
    item.schemas.length === 0 ||
    item.kind === "json" ||
    (item.kind === "object" && item.properties.size === 0)
  );
}

function masksPartOf(field: Field, value: Json): boolean {
  if (value !== null && concealsValues(field) && fits(field, value)) return true;
  if (!isContainer(value)) return false;
  return Object.entries(value).some(([key, part]) => {
    const below =
      field.kind === "list"
        ? (field.prefix[Number(key)]?.() ?? field.item(part))
        : field.kind === "object" && (field.properties.get(key)?.() ?? field.extra(key, part));
    if (!below) return false;
    const isCovered =
      below.masked || below.secret || (below.kind === "union" && holdsCovered(below));
    return isCovered || masksPartOf(below, part);
  });
}

/** Among variants that a value satisfies, the one that shows the most of it wins. */
function vagueness(field: Field, value: Json): number {
  if (field.kind === "json") return 0.9;
  if (field.kind === "text") return 0.1;
  if (field.kind !== "object" || !isObject(value)) return 0;
  const keys = Object.keys(value).filter((key) => value[key] !== null);
  return keys.filter((key) => !field.properties.has(key)).length / (keys.length + 1);
}

/** Whether any of the field's values is shown by its title, or masked. */
export function concealsValues(field: Field): boolean {
  if (field.kind === "union") {
    return field.variants.some(({ field: one }) => one.masked || one.secret || concealsValues(one));
  }
  return "choices" in field && field.choices.some(({ title }) => title !== undefined);
}
