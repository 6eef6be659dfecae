import type { Json, JsonNumber, JsonObject } from "../../json/value.js";
import type { Matcher } from "./pattern.js";

export const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"] as const;
export const COUNTS = [
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minContains",
  "maxContains",
  "minProperties",
  "maxProperties",
] as const;
export const SINGLE_SUBSCHEMAS = [
  "not",
  "if",
  "then",
  "else",
  "items",
  "contains",
  "propertyNames",
  "additionalProperties",
  "unevaluatedProperties",
  "unevaluatedItems",
] as const;
export const LISTED_SUBSCHEMAS = ["allOf", "anyOf", "oneOf", "prefixItems"] as const;
export const KEYED_SUBSCHEMAS = ["properties", "dependentSchemas"] as const;

export interface Choice {
  value: Json;
  /** When present, it is shown in place of the value. */
  title?: string;
}

export interface KeyPattern {
  matcher: Matcher;
  schema: Schema;
}

type Keywords<Names extends readonly string[], Value> = { [Name in Names[number]]?: Value };

/** One schema of a form, with the differences between drafts and generators read away. */
export interface Schema
  extends
    Keywords<typeof BOUNDS, JsonNumber>,
    Keywords<typeof COUNTS, number>,
    Keywords<typeof SINGLE_SUBSCHEMAS, Schema>,
    Keywords<typeof LISTED_SUBSCHEMAS, Schema[]>,
    Keywords<typeof KEYED_SUBSCHEMAS, Map<string, Schema>> {
  id: number;
  /** As sent, for annotations such as `title`. */
  raw: JsonObject;
  ref?: Schema;
  never?: boolean;
  /** It holds or refers to no other schema, as most do not. */
  isLeaf: boolean;
  types?: string[];
  nullable?: boolean;
  choices?: Choice[];
  required?: string[];
  multipleOf?: JsonNumber;
  uniqueItems?: boolean;
  format?: string;
  pattern?: string;
  /** Absent beside a `pattern` that cannot be run. */
  matcher?: Matcher;
  patternProperties?: KeyPattern[];
  /** Why this schema cannot be trusted. */
  fault?: string;
  /** The fault of this schema or of one that it leads to. */
  reachedFault?: string;
  /** This schema, or one that it leads to, has a pattern that cannot be run. */
  reachesSkipped?: boolean;
  /** Likewise for `x-mask`, and for a secret. */
  reachesMasked?: boolean;
  reachesSecret?: boolean;
}

export function isSecret(raw: JsonObject): boolean {
  return raw.writeOnly === true || raw.format === "password";
}

export function present<Item>(items: (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}

/** Subschemas that only restrict a value, and never say how to draw it. */
export function restrictions(schema: Schema): Schema[] {
  const { contains, propertyNames, unevaluatedItems, unevaluatedProperties } = schema;
  return conditions(schema).concat(
    present([contains, propertyNames, unevaluatedItems, unevaluatedProperties]),
    schema.patternProperties?.map((rule) => rule.schema) ?? [],
  );
}

function conditions(schema: Schema): Schema[] {
  const dependents = schema.dependentSchemas?.values() ?? [];
  return present([schema.not, schema.if, schema.then, schema.else, ...dependents]);
}

/** Subschemas that apply to the same value as their parent. */
export function inPlace(schema: Schema): Schema[] {
  const { ref, allOf = [], anyOf = [], oneOf = [] } = schema;
  return conditions(schema).concat(ref ?? [], allOf, anyOf, oneOf);
}

/** The schemas with all that `$ref` and `allOf` bring in, the nearest first. */
export function flatten(schemas: Schema[]): Schema[] {
  if (schemas.length === 1 && !schemas[0]?.ref && !schemas[0]?.allOf) return schemas;
  const parts = new Set(schemas);
  for (const { ref, allOf } of parts) {
    if (ref) parts.add(ref);
    for (const part of allOf ?? []) parts.add(part);
  }
  return [...parts];
}
