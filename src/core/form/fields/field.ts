import type { Json } from "../../json/value.js";
import type { Choice, Schema } from "../schema/schema.js";
import type { MomentKind } from "../typing/moment.js";

/** What a schema says about presenting a value. */
export interface Hints {
  title?: string;
  /** The title belongs to a shared definition, so a sibling may have the same one. */
  titleIsShared?: boolean;
  /** The name of the definition that `$ref` points at. */
  typeName?: string;
  description?: string;
  /** Shown as a hint and never sent. */
  defaultValue?: Json;
  format?: string;
  /** `x-widget` */
  widget?: string;
  /** `x-unit`: a currency code or a word. */
  unit?: string;
  /** `x-mask`: only the last four characters are shown. */
  masked?: boolean;
  /** `writeOnly` or a password: masked until revealed. */
  secret?: boolean;
  readOnly?: boolean;
  /** The title of a choice whose value is `null`. */
  nullTitle?: string;
}

export interface ObjectShape {
  kind: "object";
  properties: Map<string, () => Field>;
  required: Set<string>;
  /** The field for a key that is not among the properties, or `undefined` if such a key is hidden. */
  extra: (key: string, value?: Json) => Field | undefined;
  /** The masks on a key that its own field, if it has one, does not know of. */
  cover: (key: string) => Pick<Hints, "masked" | "secret">;
  /** The field for a key that the person adds, where keys can be added. */
  added?: (key: string) => Field;
}

export interface ListShape {
  kind: "list";
  /** The members of a tuple. */
  prefix: (() => Field)[];
  /** The field for the items after the prefix. With no value, it is for a new item. */
  item: (value?: Json) => Field;
  /** Items may follow the prefix. */
  isOpen: boolean;
  minItems: number;
  maxItems: number;
}

export interface Variant {
  /** Unique in its union, and the same when the server adds or reorders variants. */
  name: string;
  field: Field;
  /** The schemas that set this variant apart from the others. */
  branches: Schema[];
  title?: string;
  /** This variant's value for the union's tag. */
  tag?: Json;
}

export interface UnionShape {
  kind: "union";
  variants: Variant[];
  /** The property whose constant tells the variants apart. */
  tagKey?: string;
}

export type Shape =
  | { kind: "text"; multiline: boolean }
  | { kind: "number"; integer: boolean; signed: boolean }
  | { kind: "boolean" }
  | { kind: MomentKind }
  | { kind: "choice"; choices: Choice[] }
  | { kind: "choices"; choices: Choice[] }
  | { kind: "json" }
  | { kind: "unsupported"; reason: string }
  | ObjectShape
  | ListShape
  | UnionShape;

/** How to draw the values of a schema. Children are read on demand, so a schema may recurse. */
export type Field = Hints & Shape & { schemas: Schema[] };
export type FieldKind = Field["kind"];

export function isGroup(field: Field): field is Field & (ObjectShape | ListShape | UnionShape) {
  return field.kind === "object" || field.kind === "list" || field.kind === "union";
}
