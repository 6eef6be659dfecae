import type { Json } from "../../json/value.js";
import { isWithin, memberId, type Edit, type Edits } from "./edits.js";
import { objectMembers } from "./members.js";
import { replay } from "./replay.js";
import { proposedRow } from "./resolve.js";
import type { Row } from "./row.js";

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
export function orderIndex({ children, order = [] }: Row, child: Row): number {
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
