import { LIMITS } from "../../json/limits.js";
import { isObject, member, type Json, type JsonObject } from "../../json/value.js";
import { withOwnTag } from "./discriminator.js";
import { readPattern, type Matcher } from "./pattern.js";
import { createResolver } from "./references.js";
import { inPlace, isSecret, LISTED_SUBSCHEMAS, SINGLE_SUBSCHEMAS, type Schema } from "./schema.js";
import {
  branchChoices,
  hasRoundedChoice,
  isTextList,
  readValueKeywords,
} from "./value-keywords.js";

const LONGEST_REF_CHAIN = 200;
const DEPENDENTS = ["dependencies", "dependentRequired", "dependentSchemas"];
/** The keywords that hold subschemas. */
const HOLDERS = new Set(
  DEPENDENTS.concat(SINGLE_SUBSCHEMAS, LISTED_SUBSCHEMAS, "properties", "patternProperties"),
);

/** Reads a form into schemas, the root first. What cannot be read is marked, never thrown. */
export function readSchemas(form: JsonObject): [Schema, ...Schema[]] {
  const ignoresRefSiblings = typeof form.$schema === "string" && /draft-0\d/.test(form.$schema);
  const resolve = createResolver(form, ignoresRefSiblings);
  const schemas: Schema[] = [];
  const parents: Schema[][] = [];
  const known = new Map<Json, Schema>();
  const matchers = new Map<string, Matcher | undefined>();

  function matcherFor(source: string): Matcher | undefined {
    if (!matchers.has(source)) matchers.set(source, readPattern(source));
    return matchers.get(source);
  }

  function enlist(value: Json, parent?: Schema): Schema {
    let schema = known.get(value);
    if (!schema) {
      schema = { id: schemas.length, raw: isObject(value) ? value : {}, isLeaf: true };
      if (value === false) schema.never = true;
      else if (value !== true && !isObject(value)) schema.fault = "It is not a schema.";
      known.set(value, schema);
      schemas.push(schema);
      parents.push([]);
    }
    if (parent) {
      parent.isLeaf = false;
      parents[schema.id]?.push(parent);
    }
    return schema;
  }

  function read(schema: Schema): void {
    const { raw } = schema;
    const malformed = (keyword: string): void => {
      schema.fault ??= `Its "${keyword}" is malformed or not supported.`;
    };
    if (raw.$ref != null) {
      const target = typeof raw.$ref === "string" ? resolve(raw, raw.$ref) : undefined;
      if (target === undefined) schema.fault = 'Its "$ref" is remote or points at nothing.';
      else schema.ref = enlist(target, schema);
      if (ignoresRefSiblings) return;
    }
    if (raw.$dynamicRef ?? raw.$recursiveRef) malformed("$dynamicRef");
    readValueKeywords(schema, malformed);
    if (schema.pattern !== undefined) schema.matcher = matcherFor(schema.pattern);
    const child = (value: Json, isBranch?: boolean): Schema =>
      enlist(isBranch ? withOwnTag(value, raw, resolve) : value, schema);
    if (Object.keys(raw).some((keyword) => HOLDERS.has(keyword))) {
      readSubschemas(schema, child, matcherFor, malformed);
    }
    if (schema.choices && hasRoundedChoice(schema.choices)) {
      schema.fault ??= "A choice is an integer that may have lost digits. Pass the JSON text.";
    }
  }

  enlist(form);
  // The list grows as it is read, so a long chain of references needs no recursion.
  for (const schema of schemas) read(schema);
  if (schemas.some((schema) => schema.ref)) markRunawayReferences(schemas);
  spreadUpward(schemas, parents);
  return schemas as [Schema, ...Schema[]];
}

function readSubschemas(
  schema: Schema,
  child: (value: Json, isBranch?: boolean) => Schema,
  matcherFor: (source: string) => Matcher | undefined,
  malformed: (keyword: string) => void,
): void {
  // Draft 7 writes a tuple as a list of `items`.
  const keywords: JsonObject = Array.isArray(schema.raw.items)
    ? { ...schema.raw, prefixItems: schema.raw.items, items: schema.raw.additionalItems ?? null }
    : schema.raw;
  const entries = (keyword: string): [string, Json][] => {
    const value = keywords[keyword];
    if (value != null && !isObject(value)) malformed(keyword);
    return isObject(value) ? Object.entries(value) : [];
  };

  for (const keyword of SINGLE_SUBSCHEMAS) {
    if (keywords[keyword] != null) schema[keyword] = child(keywords[keyword]);
  }
  for (const keyword of LISTED_SUBSCHEMAS) {
    const list = keywords[keyword];
    if (list == null) continue;
    if (!Array.isArray(list) || (list.length === 0 && keyword.endsWith("Of"))) malformed(keyword);
    else {
      const isUnion = keyword === "oneOf" || keyword === "anyOf";
      const choices = isUnion && !schema.choices ? branchChoices(list) : undefined;
      if (choices) schema.choices = choices;
      else schema[keyword] = list.map((value) => child(value, isUnion));
    }
  }
  if (isObject(keywords.properties)) schema.properties = new Map();
  for (const [key, value] of entries("properties")) {
    schema.properties?.set(key, child(value));
    // Jackson's schema module marks a property as required on the property itself.
    if (member(value, "required") === true) schema.required = [...(schema.required ?? []), key];
  }
  for (const [source, value] of entries("patternProperties")) {
    const matcher = matcherFor(source);
    if (matcher) (schema.patternProperties ??= []).push({ matcher, schema: child(value) });
    else malformed("patternProperties");
  }
  const dependents = new Map<string, Json[]>();
  for (const keyword of DEPENDENTS) {
    for (const [key, value] of entries(keyword)) {
      const rule = isTextList(value) ? { required: value } : value;
      dependents.set(key, [...(dependents.get(key) ?? []), rule]);
    }
  }
  for (const [key, allOf] of dependents) {
    (schema.dependentSchemas ??= new Map()).set(key, child({ allOf }));
  }
}

/** Marks references that loop without entering a value, or that multiply past the limit. */
function markRunawayReferences(schemas: Schema[]): void {
  const sizes = new Map<Schema, number>();
  const expand = (schema: Schema, depth: number): number => {
    let size = sizes.get(schema);
    if (size !== undefined) return size;
    sizes.set(schema, Infinity);
    size = depth > LONGEST_REF_CHAIN ? Infinity : 1;
    if (size === 1) for (const part of inPlace(schema)) size += expand(part, depth + 1);
    if (size > LIMITS.expansion) {
      schema.fault ??= `Its references loop, or expand to over ${LIMITS.expansion} schemas.`;
    }
    sizes.set(schema, size);
    return size;
  };
  for (const schema of schemas) expand(schema, 0);
}

function spreadUpward(schemas: Schema[], parents: Schema[][]): void {
  const faulty = new Set(schemas.filter((schema) => schema.fault));
  for (const schema of faulty) {
    schema.reachedFault = schema.fault ?? schema.reachedFault;
    for (const parent of parents[schema.id] ?? []) {
      parent.reachedFault ??= schema.reachedFault;
      faulty.add(parent);
    }
  }
  const spread = (
    flag: "reachesSkipped" | "reachesMasked" | "reachesSecret",
    has: (schema: Schema) => unknown,
  ): void => {
    const marked = new Set(schemas.filter(has));
    for (const schema of marked) {
      schema[flag] = true;
      for (const parent of parents[schema.id] ?? []) marked.add(parent);
    }
  };
  spread("reachesSkipped", ({ pattern, matcher }) => pattern !== undefined && !matcher);
  spread("reachesMasked", ({ raw }) => raw["x-mask"]);
  spread("reachesSecret", ({ raw }) => isSecret(raw));
}
