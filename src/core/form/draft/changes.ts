import type { Json } from "../../json/value.js";
import { isGroup } from "../fields/field.js";
import { concealsValues, fits } from "../fields/fit.js";
import { isWithin, memberId, variantEdit, type Edit, type Edits } from "./edits.js";
import { objectMembers, variantNode } from "./members.js";
import type { Node } from "./node.js";
import { replay } from "./replay.js";
import { proposedRow } from "./resolve.js";
import { walkRows, type Row } from "./row.js";

/** Edits to write over the current ones; `undefined` takes one back. */
export type Patch = Record<string, Edit | undefined>;

export function undoPatch(id: string, edits: Edits): Patch {
  const ids = Object.keys(edits).filter((edited) => isWithin(edited, id));
  return Object.fromEntries(ids.map((edited) => [edited, undefined]));
}

/** Gives a row a whole new value. Hidden and read-only members stay as they are. */
export function valuePatch({ id, node }: Row, value: Json | undefined, edits: Edits): Patch {
  const patch = undoPatch(id, edits);
  if (value === undefined) patch[id] = { kind: "emptied" };
  else replay(node, value, patch);
  return patch;
}

/** Picks a variant. The values that it shares with the current one carry over, edits included. */
export function variantPatch({ id, node, children }: Row, index: number, edits: Edits): Patch {
  if (node.field.kind !== "union") return {};
  const next = variantNode(node, node.field, index);
  const patch: Patch = { [id]: variantEdit(node.field, index) };
  const [current] = children;
  if (next?.field.kind !== "object" || current?.node.field.kind !== "object") return patch;
  for (const target of objectMembers(next, next.field).fixed) {
    const source = current.children[current.keys.indexOf(target.origin.at(-1) as string)];
    if (source?.checked == null || !fits(target.field, source.checked)) continue;
    if (!staysConcealed(source, target)) continue;
    Object.assign(patch, undoPatch(target.id, edits));
    replay(target, source.checked, patch);
  }
  return patch;
}

/** A secret, or an id behind a title, must not move to a field that would show it. */
function staysConcealed(source: Row, target: Node): boolean {
  const { field, secret } = source.node;
  if (isGroup(field) && field !== target.field) {
    return [...walkRows([source])].every(({ node }) => !node.secret && !concealsValues(node.field));
  }
  const keepsTitles =
    !concealsValues(field) || ("choices" in target.field && concealsValues(target.field));
  return (field === target.field || keepsTitles) && (!secret || target.secret === true);
}

function proposedCount({ node }: Row): number {
  const { field, original } = node;
  if (field.kind === "object") return objectMembers(node, field).entries.length;
  const width = field.kind === "list" ? field.prefix.length : 0;
  return Math.max(width, Array.isArray(original) ? original.length : 0);
}

/** Adds a list item or a map entry, and names its row. */
export function addPatch(row: Row): [patch: Patch, id: string] {
  const order = row.order ?? [];
  const serial = order.reduce((next, used) => Math.max(next, used + 1), proposedCount(row));
  return [{ [row.id]: { kind: "members", order: [...order, serial] } }, memberId(row.id, serial)];
}

function orderPatch(row: Row, order: number[]): Patch {
  const proposed = proposedRow(row.node).order;
  const isAsProposed = proposed !== undefined && proposed.join() === order.join();
  return { [row.id]: isAsProposed ? undefined : { kind: "members", order } };
}

/** A child's place in `order`; negative for a property or a member of a tuple. */
function orderIndex({ children, order = [] }: Row, child: Row): number {
  return children.findIndex(({ id }) => id === child.id) - (children.length - order.length);
}

export function dropPatch(row: Row, child: Row, edits: Edits): Patch {
  const at = orderIndex(row, child);
  if (at < 0 || !row.order) return {};
  const order = row.order.filter((_, index) => index !== at);
  return { ...undoPatch(child.id, edits), ...orderPatch(row, order) };
}

export function movePatch(row: Row, child: Row, by: number): Patch {
  const order = [...(row.order ?? [])];
  const at = orderIndex(row, child);
  if (at < 0 || order[at + by] === undefined) return {};
  order.splice(at + by, 0, ...order.splice(at, 1));
  return orderPatch(row, order);
}
