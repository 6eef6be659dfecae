import { LIMITS } from "../../json/limits.js";
import { isGroup, type Field } from "../fields/field.js";
import { hiddenBelow } from "./hidden.js";
import { isGuarded, isHiddenKey } from "./members.js";
import type { Node } from "./node.js";
import { isNullable } from "./read-edit.js";
import type { Row } from "./row.js";

/** Whether the person can change anything in the row. */
export function isEditable(row: Row): boolean {
  const { node } = row;
  if (node.locked || node.withheld) return false;
  if (!isGroup(node.field)) return node.constant === undefined || row.changed;
  if (canSwitch(row) || canOpen(row) || canAdd(row) || row.edit) return true;
  return Boolean(row.order?.length) || row.children.some(isEditable);
}

export function canSwitch({ node }: Row): boolean {
  return node.field.kind === "union" && !node.locked && !isGuarded(node);
}

/** An absent object or tuple can be added. */
export function canOpen({ node, value, isOpen, issue }: Row): boolean {
  const isClosable = node.field.kind === "object" || node.field.kind === "list";
  const isWanted = !isOpen || issue?.code === "required";
  return isClosable && value == null && isWanted && !node.locked && hasRoomBelow(node);
}

/** An item can be added to a list, or an entry to a map. */
export function canAdd({ node, order, children }: Row): boolean {
  const { field } = node;
  if (!order || node.locked || !hasRoomBelow(node)) return false;
  if (field.kind === "object") return field.added !== undefined && !isHiddenKey(node, "*");
  if (field.kind !== "list" || !field.isOpen || children.length >= field.maxItems) return false;
  return canBeFilledIn(field.item(), { ...node, hidden: hiddenBelow(node.hidden, "*") });
}

/** A new item is no use if it needs a value that the person cannot give. */
function canBeFilledIn(item: Field, place: Node): boolean {
  if (item.readOnly || item.masked || item.kind === "unsupported") return false;
  if (item.kind !== "object") return true;
  return [...item.required].every((key) => {
    const property = item.properties.get(key)?.() ?? item.added?.(key);
    return property && !property.readOnly && !property.masked && !isHiddenKey(place, key);
  });
}

function hasRoomBelow({ origin }: Node): boolean {
  return origin.length < LIMITS.depth - 4;
}

/** How a value can be taken away outright: as an absent key, as `null`, or not at all. */
export function removal({ node, value }: Row): "removed" | "null" | undefined {
  const isPartOfUnion = node.parent?.field.kind === "union";
  if (value === undefined || node.original === undefined || isPartOfUnion) return undefined;
  if (node.locked || isGuarded(node)) return undefined;
  if (!node.required) return "removed";
  const hasNoEmptyState = isGroup(node.field) || node.field.kind === "boolean";
  return hasNoEmptyState && value !== null && isNullable(node) ? "null" : undefined;
}
