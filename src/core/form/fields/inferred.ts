import { typeOf, type Json, type JsonType } from "../../json/value.js";
import { noCover } from "./cover.js";
import type { Field, Shape } from "./field.js";

function unchecked(shape: Shape): Field {
  return { ...shape, schemas: [] };
}

const text = unchecked({ kind: "text", multiline: false });
const number = unchecked({ kind: "number", integer: false, signed: true });
const boolean = unchecked({ kind: "boolean" });
const json = unchecked({ kind: "json" });

/** A new value where the schema allows anything: the person picks its type. */
const anything = unchecked({
  kind: "union",
  variants: [text, number, boolean, json].map((field) => ({
    name: field.kind,
    field,
    branches: [],
  })),
});

const BY_TYPE: Record<JsonType, Field> = {
  null: anything,
  string: text,
  number,
  boolean,
  array: unchecked({
    kind: "list",
    prefix: [],
    item: inferField,
    isOpen: true,
    minItems: 0,
    maxItems: Infinity,
  }),
  object: unchecked({
    kind: "object",
    properties: new Map(),
    required: new Set(),
    extra: (_key, value) => inferField(value),
    cover: noCover,
    added: () => anything,
  }),
};

/** The field for a value that no schema describes. */
export function inferField(value: Json = null): Field {
  return BY_TYPE[typeOf(value)];
}
