import { canonical } from "../../json/compare.js";
import { flatten, type Choice } from "../schema/schema.js";
import { findTagKey } from "../schema/tags.js";
import { keyAsWords } from "../typing/words.js";
import type { Alternative } from "./alternatives.js";
import type { Field, UnionShape, Variant } from "./field.js";
import { readHints } from "./hints.js";

/** Joins the alternatives that are lists of choices into one, in the place of the first. */
export function joinChoices(alternatives: Alternative[]): Alternative[] {
  const listed = alternatives.filter((alternative) => alternative.choices);
  const [first] = listed;
  if (!first) return alternatives;
  const choices = new Map<string, Choice>();
  let parts = first.parts;
  for (const alternative of listed) {
    const branchParts = flatten(alternative.branches);
    const isConstant = branchParts.length > 0 && alternative.choices?.length === 1;
    const title = isConstant ? readHints(branchParts).title : undefined;
    // A constant's title names the choice, not the field.
    if (isConstant || listed.length > 1) parts = parts.filter((one) => !branchParts.includes(one));
    for (const choice of alternative.choices ?? []) {
      choices.set(canonical(choice.value), { value: choice.value, title: choice.title ?? title });
    }
  }
  const joined: Alternative = { parts, branches: [], choices: [...choices.values()] };
  return alternatives.flatMap((one) => (one === first ? [joined] : one.choices ? [] : [one]));
}

export function unionShape(alternatives: Alternative[], fields: Field[]): UnionShape {
  const objects = fields.filter((field) => field.kind === "object");
  const tagKey = findTagKey(objects[0]?.properties.keys() ?? [], objects, constantOf);
  const names = new Set<string>();
  const variants = alternatives.map(({ branches }, at): Variant => {
    const field = fields[at] as Field;
    const { title, typeName } = readHints(flatten(branches.slice(-1)));
    const tag = tagKey === undefined ? undefined : constantOf(field, tagKey)[0];
    const tagText = tag && (typeof tag.value === "string" ? tag.value : canonical(tag.value));
    const keys = field.kind === "object" ? [...field.required].sort().join() : "";
    const natural = tagText ?? typeName ?? title ?? field.kind + keys;
    const name = names.has(natural) ? `${natural} ${at}` : natural;
    names.add(name);
    const shown = tag?.title ?? title ?? tagText ?? (typeName && keyAsWords(typeName));
    return { name, field, branches, title: shown, tag: tag?.value };
  });
  return { kind: "union", variants, tagKey };
}

/** A picker stands for one value of the tag, so a property with several is no tag here. */
function constantOf(field: Field, key: string): Choice[] {
  const property = field.kind === "object" ? field.properties.get(key)?.() : undefined;
  return property?.kind === "choice" && property.choices.length === 1 ? property.choices : [];
}
