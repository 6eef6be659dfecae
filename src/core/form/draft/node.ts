import { canonical, equal } from "../../json/compare.js";
import { LIMITS, TooManyRowsError } from "../../json/limits.js";
import { findPath, isContainer, isObject, member, type Json, type Path } from "../../json/value.js";
import { holdsCovered } from "../fields/cover.js";
import { isGroup, type Field } from "../fields/field.js";
import { concealsValues, fits, misfit } from "../fields/fit.js";
import { inferField } from "../fields/inferred.js";
import type { Rules } from "../rules/rules.js";
import { flatten } from "../schema/schema.js";
import { holdsHidden } from "./hidden.js";
import type { Row } from "./row.js";

/** What all nodes of one proposal share. */
export interface Tree {
  rules?: Rules;
  showsUnlisted: boolean;
  /** Counted while the proposal is first read. What the person adds later is not limited. */
  size?: Size;
}

interface Size {
  rows: number;
  nodes: number;
  dependsOnValues?: boolean;
}

export interface Fallback {
  code: "field-unsupported" | "value-mismatch";
  reason: string;
}

/** Where a value sits, and what its surroundings demand of it. */
export interface Place {
  id: string;
  tree: Tree;
  parent?: Node;
  /** The path in the proposed arguments. It stays with an item that is moved. */
  origin: Path;
  /** Absent for list items, which the card numbers. */
  label?: string;
  /** The server listed it under `fields`. */
  hasEntry?: boolean;
  /** The hidden paths below this value. */
  hidden: Path[];
  required: boolean;
  /** The value is made by the person, so its required constants are filled in. */
  isNew?: boolean;
  locked?: boolean;
  masked?: boolean;
  secret?: boolean;
  unit?: string;
  fallback?: Fallback;
  /** The value cannot be shown without the risk of showing something hidden. */
  withheld?: boolean;
}

/** One proposed value with its field: all that is known about it before any edit. */
export interface Node extends Place {
  field: Field;
  original: Json | undefined;
  locked: boolean;
  /** A required constant: there is nothing to choose, and a new parent gets it filled in. */
  constant?: Json;
  /** The value that the record has today, from an entry's `previous`. */
  previous?: Node;
  /** Items, variants and added entries made so far. */
  members?: Map<string, Node>;
  objectMembers?: ObjectMembers;
  /** The row with no edits. */
  proposed?: Row;
  /** The row as last resolved, reused while nothing in it changes. */
  latest?: Row;
}

export interface ObjectMembers {
  /** Listed properties, and keys that are only shown. */
  fixed: Node[];
  /** The proposed entries of a map, which can be removed. */
  entries: Node[];
}

const HOLDS_HIDDEN: Fallback = {
  code: "value-mismatch",
  reason: "Its control would show a part of the value that is hidden.",
};

export function createNode(declared: Field, original: Json | undefined, place: Place): Node {
  const { parent, tree } = place;
  // Refused before its items are read, of which there can be millions.
  const isDrawnByItem = declared.kind !== "json" && place.hidden.length === 0;
  if (tree.size && isDrawnByItem && Array.isArray(original) && original.length > LIMITS.nodes)
    throw new TooManyRowsError(tree.size.dependsOnValues);
  const [field, fallback] = drawnAs(declared, original, place);
  const masked = place.masked || parent?.masked || declared.masked;
  // Written out key by key, because adding keys to a spread copy is many times slower.
  const node: Node & Record<keyof Place, unknown> = {
    id: place.id,
    tree,
    parent,
    origin: place.origin,
    label: place.label,
    hasEntry: place.hasEntry,
    hidden: place.hidden,
    required: place.required,
    field,
    original,
    isNew: place.isNew || original == null,
    masked,
    secret: place.secret || parent?.secret || declared.secret,
    unit:
      place.unit ?? declared.unit ?? (parent?.field.kind === "object" ? undefined : parent?.unit),
    fallback: place.fallback ?? fallback,
    withheld: place.withheld || (fallback && mustWithhold(declared, original, place)),
    locked: Boolean(place.locked || parent?.locked || declared.readOnly || masked || fallback),
    proposed: undefined,
  };
  if (field.kind === "choice" && field.choices.length === 1 && place.required) {
    const only = field.choices[0]?.value;
    if (original === undefined ? parent?.isNew : equal(original, only)) node.constant = only;
  }
  if (tree.size) count(tree.size, node);
  return node;
}

function count(size: Size, { field, original, parent, fallback }: Node): void {
  const isUntagged = field.kind === "union" && member(original, field.tagKey ?? "") == null;
  if ((isUntagged || fallback) && isContainer(original)) size.dependsOnValues = true;
  if (!isGroup(field) && (original !== undefined || !parent)) size.rows++;
  if (size.rows > LIMITS.rows || ++size.nodes > LIMITS.nodes) {
    throw new TooManyRowsError(size.dependsOnValues);
  }
}

/** The field that draws the value, and the fallback if the declared one cannot. */
function drawnAs(field: Field, value: Json | undefined, place: Place): [Field, Fallback?] {
  const asItIs = (): Field => ({ ...field, ...inferField(value), schemas: field.schemas });
  const reason = unsupportedReason(field);
  if (reason) return [asItIs(), { code: "field-unsupported", reason }];
  if (value == null) return [field];
  // A JSON box or a choice shows its value whole, hidden keys and all.
  if (!isGroup(field) && holdsHidden(value, place.hidden)) {
    return field.kind === "json" && isContainer(value) ? [asItIs()] : [asItIs(), HOLDS_HIDDEN];
  }
  if (field.kind === "choices" && fits(field, value) && hasRepeats(value as Json[])) {
    return [asList(field)];
  }
  if (fits(field, value)) return [field];
  const isUntyped = flatten(field.schemas).every((part) => !part.types && !part.choices);
  const isPlain = field.kind !== "union" && !isContainer(value) && typeof value !== "string";
  if (isUntyped && isPlain) return [{ ...field, kind: "json" }];
  return [asItIs(), { code: "value-mismatch", reason: misfit(field, value) }];
}

function unsupportedReason(field: Field): string | undefined {
  if (field.kind === "unsupported") return field.reason;
  const fault = field.schemas.find((schema) => schema.reachedFault)?.reachedFault;
  // Elsewhere in a group, only the member that has the fault falls back.
  const isWhole = !isGroup(field) || (field.kind === "list" && field.item().kind === "unsupported");
  return isWhole ? fault : undefined;
}

function hasRepeats(items: Json[]): boolean {
  return new Set(items.map(canonical)).size < items.length;
}

/** Checkboxes cannot say "twice". */
function asList(field: Field & { kind: "choices" }): Field {
  const item: Field = { kind: "choice", choices: field.choices, schemas: [] };
  const shape = { prefix: [], item: () => item, isOpen: true, minItems: 0, maxItems: Infinity };
  return { ...field, kind: "list", ...shape };
}

/** A value that fell back may be an id behind a title, or hold what its schema would have concealed. */
function mustWithhold(field: Field, value: Json | undefined, { tree, hidden }: Place): boolean {
  if (value == null) return false;
  const hasMembers = isGroup(field) || field.kind === "unsupported";
  const isOwnCover = !isContainer(value) && (field.masked ?? field.secret);
  if (hasMembers && holdsCovered(field) && !isOwnCover) return true;
  // Text in the place of an object may be the hidden id, or the whole object as JSON.
  if (!isContainer(value) && ((isGroup(field) && hidden.length > 0) || holdsHidden(value, hidden)))
    return true;
  const below = field.kind === "list" ? [field.item(), ...field.prefix.map((read) => read())] : [];
  const parts = flatten(field.schemas);
  const branches = flatten(parts.flatMap((part) => part.oneOf ?? part.anyOf ?? []));
  const isTitled = [...parts, ...branches].some(
    ({ choices, raw }) => choices?.some(({ title }) => title) || (raw.const != null && raw.title),
  );
  if (isTitled || [field, ...below].some(concealsValues)) return true;
  return hasMembers && !tree.showsUnlisted && findPath(value, isObject) !== undefined;
}
