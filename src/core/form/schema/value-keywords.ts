import { canonical, equal } from "../../json/compare.js";
import { compareNumbers, isUnsafeInteger, numberFromText } from "../../json/number.js";
import { findPath, isNumber, isObject, type Json, type JsonObject } from "../../json/value.js";
import { BOUNDS, COUNTS, type Choice, type Schema } from "./schema.js";

const TYPES = new Set<Json>(["null", "boolean", "string", "number", "integer", "array", "object"]);
const INTEGER_BITS = new Map([
  ["int32", 31n],
  ["int64", 63n],
]);
const CHOICE_BRANCH_KEYS = /^(?:const|enum|type|title|description|deprecated|\$comment|x-.*)$/;

export function isTextList(value: Json | undefined): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Reads the keywords that hold no subschema. A `null` keyword is an unset one. */
export function readValueKeywords(schema: Schema, malformed: (keyword: string) => void): void {
  const { raw } = schema;
  if (raw.type != null) {
    const types = Array.isArray(raw.type) ? raw.type : [raw.type];
    if (types.length > 0 && types.every((type) => TYPES.has(type)))
      schema.types = types as string[];
    else malformed("type");
  }
  for (const keyword of COUNTS) {
    if (raw[keyword] == null) continue;
    const count = isNumber(raw[keyword]) ? Number(raw[keyword]) : -1;
    if (Number.isInteger(count) && count >= 0) schema[keyword] = count;
    else malformed(keyword);
  }
  for (const keyword of ["format", "pattern"] as const) {
    if (typeof raw[keyword] === "string") schema[keyword] = raw[keyword];
    else if (raw[keyword] != null) malformed(keyword);
  }
  if (isTextList(raw.required)) schema.required = raw.required;
  else if (raw.required != null && typeof raw.required !== "boolean") malformed("required");
  if (raw.uniqueItems === true) schema.uniqueItems = true;
  if (raw.nullable === true) schema.nullable = true;
  readBounds(schema, malformed);
  readChoices(schema, malformed);
}

function readBounds(schema: Schema, malformed: (keyword: string) => void): void {
  const { raw } = schema;
  for (const keyword of BOUNDS) {
    const bound = raw[keyword];
    if (isNumber(bound)) schema[keyword] = bound;
    else if (bound != null && !(typeof bound === "boolean" && keyword.startsWith("ex"))) {
      malformed(keyword);
    }
  }
  // OpenAPI 3.0 makes a bound exclusive with a flag.
  if (raw.exclusiveMinimum === true) schema.exclusiveMinimum = schema.minimum;
  if (raw.exclusiveMaximum === true) schema.exclusiveMaximum = schema.maximum;
  if (isNumber(raw.multipleOf) && compareNumbers(raw.multipleOf, 0) > 0) {
    schema.multipleOf = raw.multipleOf;
  } else if (raw.multipleOf != null) malformed("multipleOf");

  const bits = INTEGER_BITS.get(schema.format ?? "");
  if (!bits) return;
  const least = numberFromText(String(-(2n ** bits)));
  const most = numberFromText(String(2n ** bits - 1n));
  if (compareNumbers(schema.minimum ?? least, least) <= 0) schema.minimum = least;
  if (compareNumbers(schema.maximum ?? most, most) >= 0) schema.maximum = most;
}

function readChoices(schema: Schema, malformed: (keyword: string) => void): void {
  const { raw } = schema;
  if (Array.isArray(raw.enum)) {
    const titles = Array.isArray(raw.enumNames) ? raw.enumNames : [];
    schema.choices = raw.enum.map((value, at) => choice(value, titles[at]));
  } else if (raw.enum != null) malformed("enum");
  if (raw.const !== undefined) {
    const choices = schema.choices ?? [{ value: raw.const }];
    schema.choices = choices.filter(({ value }) => equal(value, raw.const));
  }
}

function choice(value: Json, title: Json | undefined): Choice {
  return typeof title === "string" && title.trim() ? { value, title } : { value };
}

/** Branches that are each one distinct constant, read as a list of choices. Checks far faster. */
export function branchChoices(branches: Json[]): Choice[] | undefined {
  const choices: Choice[] = [];
  for (const branch of branches) {
    if (!isObject(branch)) return undefined;
    const value = soleValue(branch);
    const isPlain = Object.keys(branch).every((key) => CHOICE_BRANCH_KEYS.test(key));
    if (value === undefined || !isPlain || branch["x-mask"]) return undefined;
    choices.push(choice(value, branch.title));
  }
  const distinct = new Set(choices.map(({ value }) => canonical(value)));
  return distinct.size === choices.length ? choices : undefined;
}

function soleValue(branch: JsonObject): Json | undefined {
  const { const: constant, enum: values, type } = branch;
  if (constant === undefined && values === undefined) return type === "null" ? null : undefined;
  const listed = Array.isArray(values) && values.length === 1 ? values[0] : undefined;
  const value = values === undefined ? constant : constant === undefined ? listed : undefined;
  const typeAgrees =
    type === undefined || type === typeof value || (type === "integer" && Number.isInteger(value));
  return typeAgrees ? value : undefined;
}

/** Picking a choice whose id was rounded by `JSON.parse` would send another id. */
export function hasRoundedChoice(choices: Choice[]): boolean {
  return choices.some(({ value }) => findPath(value, isUnsafeInteger));
}
