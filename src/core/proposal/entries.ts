import { withoutHidden } from "../form/draft/hidden.js";
import type { Field } from "../form/fields/field.js";
import { choiceIndex } from "../form/fields/fit.js";
import { present } from "../form/schema/schema.js";
import { equal } from "../json/compare.js";
import { tryReadJson } from "../json/read.js";
import { isNumber, type Json, type Path } from "../json/value.js";
import { leavesOf } from "./giveaways.js";
import type { Entry } from "./wire.js";

export const foldLabel = (text: string): string => text.trim().normalize().toLowerCase();

/** For each entry, the key of the argument that it stands for. */
export function entryKeys(
  entries: Entry[],
  properties: Map<string, Field>,
  hidden: Path[],
): (string | undefined)[] {
  const keysByText = new Map<string, Set<string>>();
  function enlist(key: string, ...texts: (string | undefined)[]): void {
    for (const text of present([key, ...texts]).map(foldLabel)) {
      keysByText.set(text, (keysByText.get(text) ?? new Set<string>()).add(key));
    }
  }
  if (entries.some(({ name }) => name == null)) {
    for (const [key, { title, description }] of properties) enlist(key, title, description);
    for (const [key, ...below] of hidden) if (below.length === 0) enlist(String(key));
  }
  return entries.map(({ name, label }) => {
    const keys = keysByText.get(foldLabel(label));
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

/** Text that reads as one number, over an argument that is another: "500" for 5000. */
export function showsOtherNumber(shown: Json | undefined, value: Json | undefined): boolean {
  const read = typeof shown === "string" && isNumber(value) ? tryReadJson(shown) : undefined;
  return isNumber(read) && !equal(read, value);
}

/** A server may mask a value itself, so only the last four characters must agree. */
export function endsAlike(shown: Json, value: Json): boolean {
  const ending = (one: Json): string => leavesOf(one).join("").replace(/[\s-]/g, "").slice(-4);
  return ending(shown) === ending(value);
}

/** Whether an entry shows the value itself, or the title of its choice. */
export function showsValue(shown: Json, value: Json, field: Field, hidden: Path[]): boolean {
  if (isSameValue(shown, value) || equal(shown, withoutHidden(value, hidden))) return true;
  if (value === null && shown === "") return true;
  const titled = titlesFor(field, value);
  const isJoined = Array.isArray(titled) && titled.every((one) => typeof one === "string");
  return equal(shown, titled) || (isJoined && shown === titled.join(", "));
}

/** The value with each choice replaced by its title. */
export function titlesFor(field: Field, value: Json): Json {
  if (value === null) return field.nullTitle ?? null;
  if (field.kind === "union") {
    const titled = field.variants.map((variant) => titlesFor(variant.field, value));
    return titled.find((one) => !equal(one, value)) ?? value;
  }
  if (!("choices" in field)) return value;
  const title = (one: Json): Json => field.choices[choiceIndex(field.choices, one)]?.title ?? one;
  return field.kind === "choices" && Array.isArray(value) ? value.map(title) : title(value);
}
