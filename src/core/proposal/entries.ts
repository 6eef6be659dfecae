import { withoutHidden } from "../form/draft/hidden.js";
import type { Field } from "../form/fields/field.js";
import { choiceIndex } from "../form/fields/fit.js";
import { equal } from "../json/compare.js";
import { tryReadJson } from "../json/read.js";
import { findPath, isContainer, isNumber, type Json, type Path } from "../json/value.js";
import type { Entry } from "./wire.js";

/** For each entry, the key of the argument that it stands for. */
export function entryKeys(
  entries: Entry[],
  properties: Map<string, Field>,
): (string | undefined)[] {
  const fold = (text: string): string => text.trim().normalize().toLowerCase();
  const keysByText = new Map<string, Set<string>>();
  for (const [key, { title, description }] of entries.some(({ name }) => name == null)
    ? properties
    : []) {
    for (const text of [key, title, description]) {
      if (text !== undefined)
        keysByText.set(fold(text), (keysByText.get(fold(text)) ?? new Set<string>()).add(key));
    }
  }
  return entries.map(({ name, label }) => {
    const keys = keysByText.get(fold(label));
    return name ?? (keys?.size === 1 ? [...keys][0] : undefined);
  });
}

/** Equal, or one is the other written as text: servers often format every entry as a string. */
function isSameValue(shown: Json, value: Json): boolean {
  if (equal(shown, value)) return true;
  const [text, other] = typeof shown === "string" ? [shown, value] : [value, shown];
  const isScalar = isNumber(other) || typeof other === "boolean";
  return typeof text === "string" && isScalar && equal(tryReadJson(text), other);
}

/** A number or a boolean is never a name for something else, so it must be the argument itself. */
export function contradicts(shown: Json | undefined, value: Json | undefined): boolean {
  const isExact = isNumber(shown) || typeof shown === "boolean";
  return isExact && value !== undefined && !isSameValue(shown, value);
}

/** Whether an entry shows the value itself, or the title of its choice. */
export function showsValue(shown: Json, value: Json, field: Field, hidden: Path[]): boolean {
  if (isSameValue(shown, value) || equal(shown, withoutHidden(value, hidden))) return true;
  const titled = titlesFor(field, value);
  const isJoined = Array.isArray(titled) && titled.every((one) => typeof one === "string");
  return equal(shown, titled) || (isJoined && shown === titled.join(", "));
}

/** The value with each choice replaced by its title. */
export function titlesFor(field: Field, value: Json): Json {
  if (field.kind === "union") {
    const titled = field.variants.map((variant) => titlesFor(variant.field, value));
    return titled.find((one) => !equal(one, value)) ?? value;
  }
  if (!("choices" in field)) return value;
  const title = (one: Json): Json => field.choices[choiceIndex(field.choices, one)]?.title ?? one;
  return field.kind === "choices" && Array.isArray(value) ? value.map(title) : title(value);
}

/** Whether shown text has any part of a hidden value in it, however it is spaced. */
export function givesAway(shown: Json | undefined, value: Json | undefined): boolean {
  if (shown == null || value == null) return false;
  if (typeof shown !== "string") return true;
  const squeeze = (text: string): string => text.replace(/[\s,._-]/g, "").toLowerCase();
  const haystack = squeeze(shown);
  const isInside = (part: Json): boolean =>
    part !== null && !isContainer(part) && part !== "" && haystack.includes(squeeze(String(part)));
  return findPath(value, isInside) !== undefined;
}
