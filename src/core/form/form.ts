import { isObject, type Json, type JsonObject } from "../json/value.js";
import { listAlternatives } from "./fields/alternatives.js";
import { holdsCovered } from "./fields/cover.js";
import type { Field, ObjectShape } from "./fields/field.js";
import { createFieldReader } from "./fields/read-field.js";
import { distance } from "./rules/read-errors.js";
import { createRules, type Rules } from "./rules/rules.js";
import { readSchemas } from "./schema/read-schema.js";
import { flatten, inPlace, restrictions, type Schema } from "./schema/schema.js";
import { isTextList } from "./schema/value-keywords.js";

/** A proposal's form, ready to draw and to check. */
export interface Form {
  root: Schema;
  rules: Rules;
  properties: Map<string, Field>;
  required: Set<string>;
  /** `x-editable`: when present, every other property is read-only. */
  editable?: Set<string>;
  /** `x-show-unlisted`: nested keys that no schema lists are shown, read-only. */
  showsUnlisted: boolean;
  /** Some value, at any depth, is masked or secret. */
  hasMasks: boolean;
  cover: ObjectShape["cover"];
  /** Why a rule across fields cannot be checked here. */
  crossRuleFault?: string;
  /** A rule across fields has a pattern that cannot be run. */
  skipsCrossRule: boolean;
}

/** The form, or the reason that it is none. */
export function readForm(raw: Json, values: JsonObject): Form | string {
  if (!isObject(raw)) return "The form is not a JSON Schema object.";
  const schemas = readSchemas(raw);
  const [root] = schemas;
  const parts = flatten([root]);
  if (parts.some((part) => part.raw.properties != null && !isObject(part.raw.properties))) {
    return 'The "properties" of the form is not an object.';
  }
  if (!parts.some((part) => part.properties ?? part.types?.includes("object"))) {
    return 'The form has neither "type": "object" nor "properties".';
  }

  const rules = createRules(schemas);
  const reader = createFieldReader(rules.spend);
  let shape: ObjectShape = reader.object(parts);
  if (shape.properties.size === 0)
    shape = reader.object(nearestBranch(root, values, rules) ?? parts);
  const crossRules = parts.flatMap((part) => [...restrictions(part), ...inPlace(part)]);
  const conditions = crossRules.filter((schema) => !parts.includes(schema));
  const editable = parts.some((part) => part.raw.readOnly === true) ? [] : raw["x-editable"];
  return {
    root,
    rules,
    properties: new Map([...shape.properties].map(([key, read]) => [key, read()])),
    required: shape.required,
    editable: editable == null ? undefined : new Set(isTextList(editable) ? editable : []),
    showsUnlisted: raw["x-show-unlisted"] === true,
    hasMasks: holdsCovered({ schemas: [root] }),
    cover: shape.cover,
    crossRuleFault:
      parts.find((part) => part.fault)?.fault ??
      conditions.find((schema) => schema.reachedFault)?.reachedFault,
    skipsCrossRule: conditions.some((schema) => schema.reachesSkipped),
  };
}

/** A form that is only a union of objects is drawn as the one that the arguments are. */
function nearestBranch(root: Schema, values: JsonObject, rules: Rules): Schema[] | undefined {
  const alternatives = listAlternatives([root]) ?? [];
  const scores = alternatives.map(({ branches }) =>
    distance(branches.flatMap((branch) => rules.check(branch, values))),
  );
  return alternatives[scores.indexOf(Math.min(...scores))]?.parts;
}
