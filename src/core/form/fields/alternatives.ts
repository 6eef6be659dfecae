import { canonical } from "../../json/compare.js";
import { isInteger } from "../../json/number.js";
import { isNumber, typeOf, type Json } from "../../json/value.js";
import { BOUNDS, flatten, present, type Choice, type Schema } from "../schema/schema.js";

/** One way to satisfy a schema, with its unions and type lists settled. */
export interface Alternative {
  /** Every schema that applies, flattened. */
  parts: Schema[];
  /** The union branches that were taken. */
  branches: Schema[];
  /** Absent for choices, and for a truly untyped value. */
  type?: string;
  choices?: Choice[];
}

export const MOST_ALTERNATIVES = 1000;

/** The ways to satisfy all of the schemas other than by `null`; `undefined` if too many. */
export function listAlternatives(schemas: Schema[]): Alternative[] | undefined {
  const found: Alternative[] = [];
  let visits = 0;

  function expand(branches: Schema[], settled: Schema[][]): boolean {
    if (++visits > MOST_ALTERNATIVES * 2) return false;
    const parts = flatten(schemas.concat(branches));
    if (parts.some(allowsNothing)) return true;
    const union = parts
      .filter(({ oneOf, anyOf }) => oneOf ?? anyOf)
      .flatMap(({ oneOf, anyOf }) => present([oneOf, anyOf]))
      .find((list) => !settled.includes(list) && shapesValue(list, parts));
    if (union) return union.every((branch) => expand([...branches, branch], [...settled, union]));

    const types = commonTypes(parts);
    const choices = commonChoices(parts, types);
    if (choices) found.push(...(choices.length > 0 ? [{ parts, branches, choices }] : []));
    else for (const type of types ?? [impliedType(parts)]) found.push({ parts, branches, type });
    return true;
  }

  return expand([], []) && found.length <= MOST_ALTERNATIVES ? found : undefined;
}

function allowsNothing({ never, not }: Schema): boolean {
  return never ?? (not !== undefined && !not.never && Object.keys(not.raw).length === 0);
}

/** A union whose branches only add rules ("one of these keys is required") needs no picker. */
function shapesValue(branches: Schema[], parts: Schema[]): boolean {
  const isTyped = parts.some((part) => part.types ?? part.properties ?? part.choices);
  const listed = (key: string): boolean => parts.some((part) => part.properties?.has(key));
  return flatten(branches).some(
    (part) =>
      part.choices ??
      part.oneOf ??
      part.anyOf ??
      (part.properties ? [...part.properties.keys()].some((key) => !listed(key)) : undefined) ??
      part.items ??
      part.prefixItems ??
      (!isTyped && (part.types ?? impliedType([part]))),
  );
}

function commonTypes(parts: Schema[]): string[] | undefined {
  const lists = present(parts.map((part) => part.types));
  const first = lists[0];
  if (!first || (lists.length === 1 && first.length === 1 && first[0] !== "null")) return first;
  const allows = (type: string): boolean =>
    lists.every((list) => list.includes(type) || (type === "integer" && list.includes("number")));
  return [...new Set(lists.flat())].filter(
    (type) => type !== "null" && allows(type) && !(type === "integer" && allows("number")),
  );
}

function commonChoices(parts: Schema[], types: string[] | undefined): Choice[] | undefined {
  const [first, ...others] = present(parts.map((part) => part.choices));
  let choices = first?.filter(({ value }) => value !== null && (!types || hasType(value, types)));
  for (const other of others) {
    const titles = new Map(other.map(({ value, title }) => [canonical(value), title]));
    choices = choices
      ?.filter(({ value }) => titles.has(canonical(value)))
      .map(({ value, title }) => ({ value, title: title ?? titles.get(canonical(value)) }));
  }
  return choices;
}

function hasType(value: Json, types: string[]): boolean {
  if (types.includes(typeOf(value))) return true;
  return types.includes("integer") && isNumber(value) && isInteger(value);
}

/** The type that a schema's keywords are for, where it names none. */
function impliedType(parts: Schema[]): string | undefined {
  for (const part of parts) {
    if (part.properties ?? part.patternProperties ?? part.additionalProperties) return "object";
    if (part.items ?? part.prefixItems) return "array";
    if (BOUNDS.some((bound) => part[bound] !== undefined) || part.multipleOf) return "number";
    if ((part.format ?? part.pattern ?? part.minLength ?? part.maxLength) !== undefined) {
      return "string";
    }
  }
  return undefined;
}
