import { isObject, member, type Key } from "../../json/value.js";
import { holdsCovered } from "../fields/cover.js";
import type { Field, ListShape, ObjectShape, UnionShape } from "../fields/field.js";
import { pickVariant } from "../fields/fit.js";
import { inferField } from "../fields/inferred.js";
import { labelledProperties } from "../fields/labels.js";
import { keyAsWords } from "../typing/words.js";
import { memberId } from "./edits.js";
import { hiddenBelow, hidesAll, holdsHidden } from "./hidden.js";
import { createNode, type Node, type ObjectMembers, type Place } from "./node.js";

/** Each member is made once, when it is first needed. */
function memberNode(parent: Node, name: string, create: () => Node): Node {
  let node = parent.members?.get(name);
  if (!node) (parent.members ??= new Map()).set(name, (node = create()));
  return node;
}

function placeBelow(parent: Node, key: Key, id: string): Place {
  const hidden = hiddenBelow(parent.hidden, key);
  return {
    id,
    tree: parent.tree,
    parent,
    origin: parent.origin.concat(key),
    hidden,
    required: true,
  };
}

export function isHiddenKey(node: Node, key: Key): boolean {
  return hidesAll(hiddenBelow(node.hidden, key));
}

/** The key that a union's picker stands for, on the node of its variant. */
export function tagKeyOf({ parent }: Node): string | undefined {
  return parent?.field.kind === "union" ? parent.field.tagKey : undefined;
}

export function objectMembers(node: Node, shape: ObjectShape): ObjectMembers {
  if (node.objectMembers) return node.objectMembers;
  const members: ObjectMembers = (node.objectMembers = { fixed: [], entries: [] });
  const create = (key: string, field: Field, own: Partial<Place>): Node => {
    const place = placeBelow(node, key, memberId(node.id, key));
    place.required = shape.required.has(key) || key === tagKeyOf(node);
    return createNode(field, member(node.original, key), Object.assign(place, own));
  };

  for (const [key, field, label] of labelledProperties(shape)) {
    const hasNothingToShow = node.locked && member(node.original, key) === undefined;
    if (!hasNothingToShow && !isHiddenKey(node, key))
      members.fixed.push(create(key, field, { label }));
  }
  for (const key of isObject(node.original) ? Object.keys(node.original) : []) {
    if (shape.properties.has(key) || isHiddenKey(node, key)) continue;
    const value = member(node.original, key);
    const field = shape.extra(key, value);
    const borrowed = value === null ? undefined : listedByOtherVariant(node, key);
    if (borrowed) {
      members.fixed.push(create(key, borrowed, { label: borrowed.title ?? keyAsWords(key) }));
    } else if (field) {
      const cover = holdsCovered(field) ? undefined : shape.cover(key);
      members.entries.push(create(key, field, { ...cover, label: key || '""', required: true }));
    } else if (node.tree.showsUnlisted) {
      members.fixed.push(
        create(key, inferField(value), {
          ...shape.cover(key),
          label: keyAsWords(key),
          locked: true,
        }),
      );
    }
  }
  return members;
}

/** A value can be two variants at once. A key that either lists is shown, under its strictest hints. */
function listedByOtherVariant({ parent }: Node, key: string): Field | undefined {
  const variants = parent?.field.kind === "union" ? parent.field.variants : [];
  const fields = variants.flatMap(
    ({ field }) => (field.kind === "object" && field.properties.get(key)?.()) || [],
  );
  return fields.find(({ masked, secret, readOnly }) => masked ?? secret ?? readOnly) ?? fields[0];
}

/** The node for an entry that the person added. Its field can depend on the key typed so far. */
export function addedEntry(node: Node, field: Field, serial: number, key: string): Node {
  const id = memberId(node.id, serial);
  const place = placeBelow(node, key, id);
  const name = JSON.stringify([id, field.kind, field.schemas.map((one) => one.id), place.hidden]);
  return memberNode(node, name, () => createNode(field, undefined, place));
}

/** The node for the item that was proposed at `serial`, or for a new one past the end. */
export function listItem(node: Node, shape: ListShape, serial: number): Node {
  const id = memberId(node.id, serial);
  return memberNode(node, id, () => {
    const value = member(node.original, serial);
    const position = shape.prefix[serial]?.();
    const place = placeBelow(node, serial, id);
    place.label = position?.title;
    place.required = !position || serial < shape.minItems;
    return createNode(position ?? shape.item(value), value, place);
  });
}

const variantByNode = new WeakMap<Node, number>();

export function proposedVariant(node: Node, shape: UnionShape): number {
  let index = variantByNode.get(node);
  if (index === undefined) {
    variantByNode.set(node, (index = pickVariant(shape, node.original, node.tree.rules)));
  }
  return index;
}

/** Each variant has its own id, so that no edit is read by a field that it was not made for. */
export function variantNode(node: Node, shape: UnionShape, index: number): Node | undefined {
  const variant = shape.variants[index];
  if (!variant) return undefined;
  return memberNode(node, String(index), () => {
    const isNew = index !== proposedVariant(node, shape);
    const { tree, origin, label, hidden } = node;
    const place = { tree, origin, label, hidden, required: node.required || isNew, isNew };
    const id = memberId(`${node.id}_v`, variant.name);
    return createNode(variant.field, isNew ? undefined : node.original, {
      ...place,
      id,
      parent: node,
    });
  });
}

const guardedByNode = new WeakMap<Node, boolean>();

/**
 * Whether the proposed value holds something that the person cannot see or change. Such a value
 * is never replaced or dropped whole, except by removing it from a list or a map.
 */
export function isGuarded(node: Node): boolean {
  let guarded = guardedByNode.get(node);
  if (guarded === undefined) guardedByNode.set(node, (guarded = findGuarded(node)));
  return guarded;
}

function findGuarded(node: Node): boolean {
  const { field, original } = node;
  if (original == null) return false;
  if (node.locked || holdsHidden(original, node.hidden)) return true;
  if (field.kind === "union") {
    const variant = variantNode(node, field, proposedVariant(node, field));
    return variant !== undefined && isGuarded(variant);
  }
  if (field.kind === "list" && Array.isArray(original)) {
    return original.some((_, serial) => isGuarded(listItem(node, field, serial)));
  }
  if (field.kind !== "object") return false;
  const { fixed, entries } = objectMembers(node, field);
  const members = [...fixed, ...entries];
  const filled = Object.values(original).filter((value) => value !== null);
  return (
    members.some(isGuarded) || members.filter((one) => one.original != null).length < filled.length
  );
}

/** The keys of an object that no edit can change: hidden and read-only ones. They tell items apart. */
export function keptKeys(node: Node): string[] {
  const { field, original } = node;
  if (!isObject(original) || !isGuarded(node)) return [];
  if (field.kind === "union") {
    const variant = variantNode(node, field, proposedVariant(node, field));
    return variant ? keptKeys(variant) : [];
  }
  if (field.kind !== "object") return [];
  const { fixed, entries } = objectMembers(node, field);
  const open = new Set(
    [...fixed.filter((one) => !one.locked), ...entries].map((one) => one.origin.at(-1)),
  );
  return Object.keys(original).filter((key) => !open.has(key));
}
