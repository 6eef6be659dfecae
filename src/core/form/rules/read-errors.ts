import type { OutputUnit } from "@cfworker/json-schema";
import { isNumber, member, valueAt, type Json, type Path } from "../../json/value.js";
import { readPointer } from "../schema/references.js";
import { BOUNDS, COUNTS, flatten, type Schema } from "../schema/schema.js";
import type { IssueCode, RuleIssue } from "./issue.js";
import type { Translated } from "./translate.js";

const LIMITED = new Set<string>([...BOUNDS, ...COUNTS, "multipleOf"]);
const CODES = new Map<string, IssueCode>([
  ["type", "type"],
  ["enum", "notAllowed"],
  ["required", "required"],
  ["not", "conflict"],
  ["oneOf", "conflict"],
  ["contains", "contains"],
  ["minContains", "contains"],
  ["maxContains", "contains"],
]);
const KEYED = new Set(["properties", "patternProperties", "dependentSchemas"]);
const EXTRA_KEYS = new Set(["additionalProperties", "unevaluatedProperties"]);

export interface ErrorSource {
  value: Json;
  root: Translated;
  lookup: Record<string, Translated>;
  /** At the root of a form, keys that it does not list are the server's business. */
  ignoresExtraKeys: boolean;
}

/** How far a value is from a schema. A wrong type or tag outweighs any number of broken rules. */
export function distance(issues: RuleIssue[], depth = 0): number {
  let total = 0;
  for (const { code, path } of issues) {
    const level = path.length - depth;
    if (level === 0 && (code === "type" || code === "notAllowed")) total += 1e8;
    else total += level === 1 && code === "notAllowed" ? 1e4 : 1;
  }
  return total;
}

/** Turns the validator's flat list into issues, keeping only the nearest branch of a union. */
export function readErrors(errors: OutputUnit[], source: ErrorSource): RuleIssue[] {
  let next = 0;

  function readUnder(prefix: string): RuleIssue[] {
    const issues: RuleIssue[] = [];
    while (errors[next]?.keywordLocation.startsWith(prefix)) {
      const error = errors[next++] as OutputUnit;
      const isUnion = error.keyword === "anyOf" || error.keyword === "oneOf";
      for (const issue of isUnion ? readUnion(error) : describe(error, source)) issues.push(issue);
    }
    return issues;
  }

  function readUnion(error: OutputUnit): RuleIssue[] {
    const branches = locate(error, source).holder[error.keyword] as Translated[];
    const depth = readPointer(error.instanceLocation).length;
    let nearest: RuleIssue[] | undefined;
    let someBranchPassed = false;
    for (const at of branches.keys()) {
      const before = next;
      const issues = readUnder(`${error.keywordLocation}/${at}/`);
      if (next === before) someBranchPassed = true;
      else if (!nearest || distance(issues, depth) < distance(nearest, depth)) nearest = issues;
    }
    // A `oneOf` fails with a passing branch only when several pass.
    return someBranchPassed ? describe(error, source) : (nearest ?? []);
  }

  return readUnder("#");
}

/** The schema that holds the failed keyword, and the keywords that lead to it. */
function locate(error: OutputUnit, source: ErrorSource): { holder: Translated; via: string[] } {
  const steps = readPointer(error.keywordLocation).slice(0, -1);
  const via: string[] = [];
  let holder = source.root;
  for (let at = 0; at < steps.length; at++) {
    const keyword = steps[at] as string;
    const child = keyword === "$ref" ? source.lookup[holder.$ref as string] : holder[keyword];
    const isCollection = Array.isArray(child) || KEYED.has(keyword);
    const found = isCollection ? (child as Record<string, unknown>)[steps[++at] as string] : child;
    holder = (found as Translated | undefined) ?? holder;
    via.push(keyword);
  }
  return { holder, via };
}

function describe(error: OutputUnit, source: ErrorSource): RuleIssue[] {
  const { keyword } = error;
  if (!CODES.has(keyword) && !LIMITED.has(keyword) && keyword !== "format") return [];
  const { holder, via } = locate(error, source);
  const path = typedPath(source.value, readPointer(error.instanceLocation));
  if (via.includes("contains")) return [];
  if (source.ignoresExtraKeys && path.length === 1 && via.some((step) => EXTRA_KEYS.has(step))) {
    return [];
  }

  const schema = holder.source;
  let code = holder.code ?? CODES.get(keyword) ?? (keyword as IssueCode);
  if (via.includes("propertyNames")) code = "keyInvalid";
  if (
    code === "type" &&
    schema.types?.includes("integer") &&
    isNumber(valueAt(source.value, path))
  ) {
    code = "integer";
  }
  const issue: RuleIssue = { code, path, rule: `${schema.id} ${code}` };
  if (LIMITED.has(code)) issue.limit = schema[code as "minimum"];
  if (code === "format" || code === "pattern") issue.format = schema.format;
  // The library names the missing key only in its message.
  if (code === "required") path.push(error.error.slice(error.error.indexOf('"') + 1, -2));
  if (code !== "conflict") return [issue];

  const object = valueAt(source.value, path);
  const involved = keysNamedBy(
    keyword === "not" && schema.not ? [schema.not] : (schema.oneOf ?? []),
  );
  const keys = involved.filter((key) => member(object, key) !== undefined);
  return keys.length > 0 ? keys.map((key) => ({ ...issue, path: [...path, key] })) : [issue];
}

function keysNamedBy(schemas: Schema[]): string[] {
  const keys = flatten(schemas).flatMap(({ required = [], properties }) =>
    required.concat([...(properties?.keys() ?? [])]),
  );
  return [...new Set(keys)];
}

/** A pointer cannot tell the index 0 from the key "0"; the value can. */
function typedPath(root: Json, keys: string[]): Path {
  let value: Json | undefined = root;
  return keys.map((key) => {
    const step = Array.isArray(value) ? Number(key) : key;
    value = member(value, step);
    return step;
  });
}
