import { ExactNumber, LIMITS } from "approval-card-kit/core";
import type { DiagnosticCode, Json, JsonObject } from "approval-card-kit/core";

/** One known way in which a server's payload goes wrong. */
export interface Breakage {
  title: string;
  /** The diagnostic that it causes. */
  code: DiagnosticCode;
  /** The broken copy, or `undefined` if the payload has nothing to break in this way. */
  apply: (payload: JsonObject) => JsonObject | undefined;
}

const isObject = (value: Json | undefined): value is JsonObject =>
  value instanceof Object && !Array.isArray(value) && !(value instanceof ExactNumber);
const objectAt = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const listAt = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

interface Target {
  key: string;
  value: Json;
  schema: JsonObject;
}

/** Changes the first shown, editable property that has a value and that `change` can work on. */
function onProperty(
  change: (target: Target, payload: JsonObject) => JsonObject | undefined,
): Breakage["apply"] {
  return (payload) => {
    for (const [key, schema] of Object.entries(objectAt(objectAt(payload.form).properties))) {
      const value = objectAt(payload.arguments)[key];
      if (value == null || !isObject(schema) || schema.readOnly || schema["x-mask"]) continue;
      if (listAt(payload.hidden).includes(key)) continue;
      const broken = change({ key, value, schema }, payload);
      if (broken) return broken;
    }
    return undefined;
  };
}

function withSchema(payload: JsonObject, key: string, schema: JsonObject): JsonObject {
  const form = objectAt(payload.form);
  return {
    ...payload,
    form: { ...form, properties: { ...objectAt(form.properties), [key]: schema } },
  };
}

function without(object: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

export const breakages = {
  renameArgument: {
    title: "Rename an argument",
    code: "form-mismatch",
    apply: onProperty(({ key, value }, payload) => {
      const isRequired = listAt(objectAt(payload.form).required).includes(key);
      if (!isRequired && !listAt(payload.fields).some((entry) => objectAt(entry).name === key))
        return undefined;
      const rest = without(objectAt(payload.arguments), key);
      return { ...payload, arguments: { ...rest, [`${key}V2`]: value } };
    }),
  },
  changeType: {
    title: "Change a type",
    code: "value-mismatch",
    apply: onProperty(({ key, value, schema }, payload) => {
      if (typeof schema.type !== "string") {
        // Titled choices name no type, so here it is the value that drifts.
        const choices = listAt(schema.enum ?? schema.oneOf);
        const isListed = choices.some((one) => (isObject(one) ? one.const : one) === value);
        if (!isListed || typeof value !== "string") return undefined;
        return { ...payload, arguments: { ...objectAt(payload.arguments), [key]: [value] } };
      }
      const type = schema.type === "string" ? "integer" : "string";
      return withSchema(payload, key, { ...schema, type });
    }),
  },
  dropChoice: {
    title: "Drop a choice",
    code: "value-mismatch",
    apply: onProperty(({ key, value, schema }, payload) => {
      const keyword = schema.enum ? "enum" : "oneOf";
      const all = listAt(schema[keyword]);
      const rest = all.filter((one) => (isObject(one) ? one.const : one) !== value);
      if (rest.length === all.length || rest.length === 0) return undefined;
      return withSchema(payload, key, { ...schema, [keyword]: rest });
    }),
  },
  corruptForm: {
    title: "Corrupt the form",
    code: "form-invalid",
    apply: (payload) => ({
      ...payload,
      form: { ...objectAt(payload.form), properties: "[object Object]" },
    }),
  },
  danglingReference: {
    title: "Point a $ref nowhere",
    code: "field-unsupported",
    apply: onProperty(({ key, schema }, payload) =>
      withSchema(payload, key, { title: schema.title ?? null, $ref: "#/$defs/Removed" }),
    ),
  },
  javaPattern: {
    title: "Use a Java-only pattern",
    code: "rule-skipped",
    apply: onProperty(({ key, schema }, payload) =>
      schema.type === "string"
        ? withSchema(payload, key, { ...schema, pattern: "^\\p{javaDefined}++$" })
        : undefined,
    ),
  },
  localDeadline: {
    title: "Send a deadline with no offset",
    code: "key-ignored",
    apply: (payload) => ({ ...payload, expiresAt: "2031-03-14 17:00" }),
  },
  contradictEntry: {
    title: "Show another number",
    code: "proposal-invalid",
    apply: onProperty(({ key, value }, payload) => {
      if (typeof value !== "number") return undefined;
      const others = listAt(payload.fields).filter((entry) => objectAt(entry).name !== key);
      return { ...payload, fields: [...others, { label: key, name: key, value: value + 1 }] };
    }),
  },
  dropId: {
    title: "Drop the approval id",
    code: "proposal-invalid",
    apply: (payload) => without(payload, "approvalId"),
  },
  showNothing: {
    title: "Drop the fields and the form",
    code: "nothing-to-show",
    apply: (payload) =>
      Object.keys(objectAt(payload.arguments)).length > 0
        ? without(payload, "fields", "form", "message")
        : undefined,
  },
  tooManyRows: {
    title: "Send too many rows",
    code: "too-large",
    apply(payload) {
      const rows = Array.from({ length: LIMITS.rows + 1 }, (_, at) => at);
      const values = { ...objectAt(payload.arguments), rows };
      return withSchema({ ...payload, arguments: values }, "rows", { type: "array" });
    },
  },
} satisfies Record<string, Breakage>;

export type BreakageName = keyof typeof breakages;
