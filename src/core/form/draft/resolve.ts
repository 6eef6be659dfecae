import { equal } from "../../json/compare.js";
import { isObject, member, put } from "../../json/value.js";
import type { Json, JsonObject, Key } from "../../json/value.js";
import { isGroup, type ListShape, type ObjectShape, type UnionShape } from "../fields/field.js";
import { fits } from "../fields/fit.js";
import type { Issue } from "../rules/issue.js";
import { keyId, memberId, type Edit, type Edits } from "./edits.js";
import { addedEntry, isGuarded, isHiddenKey, listItem, objectMembers } from "./members.js";
import { proposedVariant, variantNode } from "./members.js";
import type { Node } from "./node.js";
import { accepts, readEdit } from "./read-edit.js";
import type { Row } from "./row.js";

export interface Draft {
  edits: Edits;
  /** The ids with an edit at or below them. All other rows are as proposed. */
  touched: Pick<Set<string>, "has">;
}

/** `checked` is given only where it differs from `value`. */
type Content = Pick<Row, "value"> & Partial<Row> & { isOwnChange?: boolean };

const UNEDITED: Draft = { edits: {}, touched: new Set() };
const NONE: never[] = [];

/** The row as proposed. */
export function proposedRow(node: Node): Row {
  return (node.proposed ??= toRow(node, undefined, content(node, undefined, UNEDITED)));
}

/** Applies the edits at and below a node. */
export function resolve(node: Node, draft: Draft): Row {
  if (node.locked || !draft.touched.has(node.id)) return proposedRow(node);
  const edit = draft.edits[node.id];
  const { latest } = node;
  if (latest && latest.edit === edit && !isGroup(node.field)) return latest;
  const row = toRow(node, edit, content(node, edit, draft));
  return (node.latest = latest && isSame(latest, row) ? latest : row);
}

function isSame(a: Row, b: Row): boolean {
  return (
    a.edit === b.edit &&
    a.children.length === b.children.length &&
    a.children.every((child, at) => child === b.children[at] && a.keys[at] === b.keys[at])
  );
}

function toRow(node: Node, edit: Edit | undefined, made: Content): Row {
  const { value, issue, children = NONE } = made;
  const isUnset = value === null && node.original === null && !accepts(node, null);
  const changed =
    value !== node.original ||
    (edit !== undefined && issue !== undefined) ||
    children.some((child) => child.changed);
  return {
    id: node.id,
    node,
    edit,
    value,
    checked: made.checked ?? (isUnset ? undefined : value),
    changed,
    before: changed && made.isOwnChange && edit ? proposedRow(node) : undefined,
    issue,
    children,
    keys: made.keys ?? NONE,
    order: made.order,
    variant: made.variant,
    isOpen: made.isOpen,
  };
}

function content(node: Node, edit: Edit | undefined, draft: Draft): Content {
  const { field, original } = node;
  if (node.withheld) return { value: original };
  const reading = edit && !isGuarded(node) ? readEdit(node, edit) : undefined;
  if (!isGroup(field)) {
    return { value: reading ? reading.value : original, issue: reading?.issue, isOwnChange: true };
  }
  // A group's members are edited one by one, which is what keeps its hidden keys in place.
  if (reading && (reading.value == null || !fits(field, reading.value))) {
    return { ...reading, isOwnChange: true, variant: -1 };
  }
  if (field.kind === "union") return unionContent(node, field, edit, draft);
  const order = edit?.kind === "members" ? edit.order : undefined;
  if (original == null && !order && !startsOpen(node)) return { value: original };
  return field.kind === "object"
    ? objectContent(node, field, order, draft)
    : listContent(node, field, order, draft);
}

/** An absent group shows its members at once where that cannot go on for ever. */
function startsOpen(node: Node): boolean {
  if (node.locked) return false;
  if (node.field.kind === "list" && node.field.prefix.length === 0) return true;
  if (!node.parent) return true;
  let absentAncestors = 0;
  for (let at: Node | undefined = node.parent; at && at.original == null; at = at.parent) {
    if (at.field.kind === "union") continue;
    const isBuiltByHand = typeof at.origin.at(-1) === "number";
    if (at.field === node.field && !isBuiltByHand) return false;
    if (isBuiltByHand) break;
    absentAncestors++;
  }
  return node.required && absentAncestors < 3;
}

/** What a required member of a new value starts as. Never the schema's `default`. */
export function starter(row: Row): Json | undefined {
  const { node, children, keys } = row;
  if (row.value !== undefined || !node.required || node.locked) return row.value;
  if (row.edit?.kind === "removed") return undefined;
  if (node.constant !== undefined) return node.constant;
  if (node.field.kind === "union") return children[0] && starter(children[0]);
  if (node.field.kind === "choices") return [];
  if (!row.isOpen) return undefined;
  const values = children.map(starter);
  if (node.field.kind === "list")
    return values.includes(undefined) ? undefined : (values as Json[]);
  return assemble(undefined, keys, values);
}

/** Sets or drops the keys, and keeps every other key in its place. */
export function assemble(
  base: Json | undefined,
  keys: Key[],
  values: (Json | undefined)[],
): JsonObject {
  const object: JsonObject = isObject(base) ? { ...base } : {};
  for (const [at, key] of keys.entries()) {
    const value = values[at];
    if (value === undefined) delete object[key];
    else put(object, String(key), value);
  }
  return object;
}

/** The object as the rules see it. Java sends `null` for unset keys, hidden ones among them. */
export function checkedObject(value: JsonObject, keys: Key[], children: Row[]): JsonObject {
  const nulls = Object.keys(value).filter((key) => value[key] === null);
  if (nulls.length === 0 && children.every((child) => child.checked === child.value)) return value;
  const shown = new Set(keys);
  const unset = nulls.filter((key) => !shown.has(key));
  const differing = [...children.keys()].filter(
    (at) => children[at]?.checked !== children[at]?.value,
  );
  if (unset.length + differing.length === 0) return value;
  const changedKeys = [...differing.map((at) => keys[at] as Key), ...unset];
  return assemble(
    value,
    changedKeys,
    differing.map((at) => children[at]?.checked),
  );
}

function withIssue(row: Row, issue: Issue): Row {
  return { ...row, changed: true, issue: row.issue ?? issue };
}

function objectContent(
  node: Node,
  shape: ObjectShape,
  wanted: number[] | undefined,
  draft: Draft,
): Content {
  const { original, isNew } = node;
  const { fixed, entries } = objectMembers(node, shape);
  const order = (wanted ?? [...entries.keys()]).filter((at) => at < entries.length || shape.added);
  const keyOf = (one: Node): Key => one.origin.at(-1) as Key;
  const children = fixed.map((one) => resolve(one, draft));
  const keys = fixed.map(keyOf);
  const kept = wanted && new Set(order);
  const dropped = kept ? entries.filter((_, at) => !kept.has(at)).map(keyOf) : NONE;
  const base = dropped.length > 0 ? assemble(original, dropped, NONE) : original;
  const unnamed = new Set<number>();
  let taken: Set<string> | undefined;

  for (const serial of order) {
    const entry = entries[serial];
    if (entry || !shape.added) {
      children.push(resolve(entry as Node, draft));
      keys.push(keyOf(entry as Node));
      continue;
    }
    const typed = draft.edits[keyId(memberId(node.id, serial))];
    const key = typed?.kind === "text" ? typed.text : "";
    let row = resolve(addedEntry(node, shape.added(key), serial, key), draft);
    taken ??= new Set(isObject(base) ? Object.keys(base) : []);
    const isTaken = taken.has(key) || shape.properties.has(key) || isHiddenKey(node, key);
    const code = isTaken ? "keyTaken" : !shape.extra(key) ? "keyInvalid" : undefined;
    if (!key || code) {
      unnamed.add(children.length);
      row = { ...row, changed: true, issue: { code: key && code ? code : "keyEmpty" } };
    } else if (starter(row) === undefined) row = withIssue(row, { code: "required" });
    taken.add(key);
    children.push(row);
    keys.push(key);
  }

  const isRestructured = dropped.length > 0 || order.length > entries.length;
  const isEdited = children.some((child) => child.changed) || isRestructured;
  let value = original;
  if (isEdited || (isNew && (wanted || original != null))) {
    const named = [...children.keys()].filter((at) => !unnamed.has(at));
    const values = named.map((at) => {
      const row = children[at] as Row;
      return isNew || at >= fixed.length ? starter(row) : row.value;
    });
    value = assemble(
      base,
      named.map((at) => keys[at] as Key),
      values,
    );
    if (equal(value, original)) value = original;
  }
  const checked = isObject(value) ? checkedObject(value, keys, children) : undefined;
  return { value, checked, children, keys, order, isOpen: true, isOwnChange: dropped.length > 0 };
}

/** Items cannot be moved around one that the person cannot see. */
function hasHiddenItems(node: Node): boolean {
  return node.hidden.some((path) => path.length === 1);
}

function listContent(
  node: Node,
  shape: ListShape,
  wanted: number[] | undefined,
  draft: Draft,
): Content {
  const original = Array.isArray(node.original) ? node.original : [];
  const width = shape.prefix.length;
  const proposed = [...original.keys()].slice(width);
  const isFrozen = hasHiddenItems(node);
  const order = wanted && !isFrozen ? wanted.filter((serial) => serial >= width) : proposed;
  const serials = [...shape.prefix.keys(), ...order];
  const children: Row[] = [];
  const keys: Key[] = [];
  const values = serials.map((serial, at) => {
    const isShown = !isHiddenKey(node, serial) && !(node.locked && serial >= original.length);
    if (!isShown) return original[serial];
    const row = resolve(listItem(node, shape, serial), draft);
    children.push(row);
    keys.push(at);
    return starter(row);
  });

  const isRestructured = !equal(order, proposed);
  const isEdited = isRestructured || children.some((child) => child.changed);
  const withValue = (value: Json | undefined): Content => ({
    value,
    checked: checkedList(value, keys, children),
    children,
    keys,
    order: isFrozen ? undefined : order,
    isOpen: true,
    isOwnChange: isRestructured,
  });
  if (!isEdited && !(node.original == null && wanted)) return withValue(node.original);
  while (values.length > 0 && values.length <= width && values.at(-1) === undefined) values.pop();
  for (const [at, key] of keys.entries()) {
    const isHole = (key as number) < values.length && values[key as number] === undefined;
    if (isHole) children[at] = withIssue(children[at] as Row, { code: "required" });
  }
  const list = values.map((value) => value ?? null);
  return withValue(equal(list, node.original) ? node.original : list);
}

function checkedList(value: Json | undefined, keys: Key[], children: Row[]): Json | undefined {
  if (!Array.isArray(value) || children.every((child) => child.checked === child.value)) {
    return undefined;
  }
  const checked = [...value];
  for (const [at, { checked: item }] of children.entries()) {
    if (item !== undefined && member(value, keys[at] as Key) !== undefined) {
      checked[keys[at] as number] = item;
    }
  }
  return checked;
}

function unionContent(
  node: Node,
  shape: UnionShape,
  edit: Edit | undefined,
  draft: Draft,
): Content {
  const proposed = proposedVariant(node, shape);
  const picked =
    edit?.kind === "variant" ? shape.variants.findIndex(({ name }) => name === edit.name) : -1;
  const isPicked = picked >= 0 && !isGuarded(node);
  // A new entry of any type starts as text, so that there is something to type into.
  const fallback = proposed < 0 && node.field.schemas.length === 0 && !node.locked ? 0 : proposed;
  const variant = isPicked ? picked : fallback;
  const inner = variantNode(node, shape, variant);
  if (!inner) return { value: node.original, variant: -1 };

  let row = resolve(inner, draft);
  const isSwitched = isPicked && variant !== proposed;
  let value = isSwitched ? starter(row) : row.changed ? row.value : node.original;
  if (isSwitched && value === undefined) row = withIssue(row, { code: "required" });
  if (equal(value, node.original) || (isSwitched && value === undefined)) value = node.original;
  const checked = row.checked === row.value ? undefined : row.checked;
  return { value, checked, variant, children: [row], isOwnChange: isSwitched };
}
