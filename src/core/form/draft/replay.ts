import { canonical, diff, equal } from "../../json/compare.js";
import { TooLargeError } from "../../json/limits.js";
import { isContainer, isObject, member, type Json, type JsonObject } from "../../json/value.js";
import { writeJson } from "../../json/write.js";
import { isGroup, type ListShape, type ObjectShape, type UnionShape } from "../fields/field.js";
import { fits, pickVariant } from "../fields/fit.js";
import { keyId, touchedIds, variantEdit, type Edit } from "./edits.js";
import { addedEntry, isGuarded, keptKeys, listItem, objectMembers } from "./members.js";
import { proposedVariant, variantNode } from "./members.js";
import type { Node } from "./node.js";
import { accepts } from "./read-edit.js";
import { proposedRow, resolve, starter } from "./resolve.js";
import { walkRows } from "./row.js";

const MOST_TRIALS = 50_000;
/** Ranking items by likeness is quadratic, so long runs of edited items go by position. */
const MOST_RANKED = 100;

interface Replay {
  edits: Record<string, Edit | undefined>;
  trials: { left: number };
}

/**
 * Writes the edits by which a person would turn the proposed value into `target`. Where the card
 * offers no such edits they give another value, which is how a forbidden change is found.
 */
export function replay(node: Node, target: Json | undefined, edits: Replay["edits"]): void {
  replayNode(node, target, { edits, trials: { left: MOST_TRIALS } });
}

function replayNode(node: Node, target: Json | undefined, run: Replay): void {
  const { field, id } = node;
  if (node.locked) return;
  if (target === undefined) {
    if (node.original !== undefined || node.required) run.edits[id] = { kind: "removed" };
  } else if (equal(proposedRow(node).value, target)) return;
  else if (target === null || !isGroup(field) || !fits(field, target)) {
    run.edits[id] = { kind: "value", json: writeJson(target) };
  } else if (field.kind === "union") replayUnion(node, field, target, run);
  else if (field.kind === "object") replayObject(node, field, target as JsonObject, run);
  else replayList(node, field, target as Json[], run);
}

/** Keeps the edits only if they give the target, with no `null` that the card would not send. */
function tryReplay(node: Node, target: Json, { edits, trials }: Replay): boolean {
  if (--trials.left < 0) throw new TooLargeError("The changes are too involved to check.");
  const tried: Replay["edits"] = {};
  replayNode(node, target, { edits: tried, trials });
  const row = resolve(node, { edits: tried, touched: touchedIds(tried) });
  if (!equal(starter(row), target)) return false;
  for (const { value, changed, node: inner } of walkRows([row])) {
    if (value === null && changed && !accepts(inner, null)) return false;
  }
  Object.assign(edits, tried);
  return true;
}

function replayUnion(node: Node, shape: UnionShape, target: Json, run: Replay): void {
  const proposed = proposedVariant(node, shape);
  const best = pickVariant(shape, target, node.tree.rules);
  const indexes = isGuarded(node) ? [proposed] : [best, proposed, ...shape.variants.keys()];
  const tagOf = (index: number): Json | undefined => shape.variants[index]?.tag;
  const tag = member(target, shape.tagKey ?? "");
  const chosen = [...new Set(indexes)].find((index) => {
    const variant = variantNode(node, shape, index);
    if (tag != null && tagOf(index) !== undefined && !equal(tagOf(index), tag)) return false;
    return variant && fits(variant.field, target) && tryReplay(variant, target, run);
  });
  const index = chosen ?? (indexes[0] as number);
  if (index !== proposed) run.edits[node.id] = variantEdit(shape, index);
  const variant = variantNode(node, shape, index);
  if (chosen === undefined && variant) replayNode(variant, target, run);
}

function replayObject(node: Node, shape: ObjectShape, target: JsonObject, run: Replay): void {
  const { fixed, entries } = objectMembers(node, shape);
  const keyOf = (one: Node): string => one.origin.at(-1) as string;
  for (const one of fixed) replayNode(one, member(target, keyOf(one)), run);
  const order: number[] = [];
  for (const [serial, entry] of entries.entries()) {
    if (!Object.hasOwn(target, keyOf(entry))) continue;
    order.push(serial);
    replayNode(entry, target[keyOf(entry)], run);
  }
  let serial = entries.length;
  for (const [key, value] of Object.entries(target)) {
    const isKnown = shape.properties.has(key) || member(node.original, key) !== undefined;
    if (isKnown || !shape.added) continue;
    const entry = addedEntry(node, shape.added(key), serial, key);
    order.push(serial++);
    run.edits[keyId(entry.id)] = { kind: "text", text: key, locale: "en" };
    replayNode(entry, value, run);
  }
  run.edits[node.id] = { kind: "members", order };
}

function replayList(node: Node, shape: ListShape, target: Json[], run: Replay): void {
  const original = Array.isArray(node.original) ? node.original : [];
  const width = shape.prefix.length;
  for (let at = 0; at < width; at++) replayNode(listItem(node, shape, at), target[at], run);

  const unused = new Set([...original.keys()].slice(width));
  const order = matchUnchanged(original, target.slice(width), unused);
  const edited = [...order.keys()].filter((at) => order[at] === undefined);
  // An item with unset keys can only have come from one that had them, so it chooses first.
  edited.sort((a, b) => countNulls(target[width + b]) - countNulls(target[width + a]));
  let fresh = Math.max(width, original.length);
  const sourcesOf = indexByKeptKeys([...unused].map((serial) => listItem(node, shape, serial)));
  for (const at of edited) {
    const value = target[width + at] as Json;
    const gap = ({ original: item, origin }: Node): number =>
      diff(item, value).length + Math.abs(Number(origin.at(-1)) - width - at) / 1e6;
    const source = takeFirst(sourcesOf(value), gap, (item) => tryReplay(item, value, run));
    order[at] = source?.origin.at(-1) as number | undefined;
    if (order[at] === undefined)
      replayNode(listItem(node, shape, (order[at] = fresh++)), value, run);
  }
  run.edits[node.id] = { kind: "members", order: order as number[] };
}

/** Finds the groups of items whose hidden and read-only keys a value has, the most telling first. */
function indexByKeptKeys(items: Node[]): (value: Json) => Set<Node>[] {
  const keyLists = new Map<string, string[]>();
  const groups = new Map<string, Set<Node>>();
  const signature = (keys: string[], value: Json | undefined): string =>
    canonical(keys.map((key) => [key, member(value, key) ?? null]));
  for (const item of items) {
    const keys = keptKeys(item);
    const name = signature(keys, item.original);
    keyLists.set(canonical(keys), keys);
    groups.set(name, (groups.get(name) ?? new Set()).add(item));
  }
  const lists = [...keyLists.values()].sort((a, b) => b.length - a.length);
  return (value) => lists.flatMap((keys) => groups.get(signature(keys, value)) ?? []);
}

/** Takes out of its group the nearest item that passes the test. */
function takeFirst(
  groups: Set<Node>[],
  gap: (item: Node) => number,
  passes: (item: Node) => boolean,
): Node | undefined {
  for (const group of groups) {
    const isRanked = group.size > 1 && group.size <= MOST_RANKED;
    const gaps = new Map(isRanked ? [...group].map((item) => [item, gap(item)]) : []);
    const ranked = [...gaps].sort(([, a], [, b]) => a - b).map(([item]) => item);
    for (const item of isRanked ? ranked : group)
      if (passes(item) && group.delete(item)) return item;
  }
  return undefined;
}

/** For each wanted item, the serial number of an equal proposed one, which is taken from `unused`. */
function matchUnchanged(
  original: Json[],
  wanted: Json[],
  unused: Set<number>,
): (number | undefined)[] {
  const serials = new Map<string, number[]>();
  for (const serial of [...unused].reverse()) {
    const text = canonical(original[serial] as Json);
    if (serials.has(text)) serials.get(text)?.push(serial);
    else serials.set(text, [serial]);
  }
  return wanted.map((item) => {
    const serial = serials.get(canonical(item))?.pop();
    if (serial !== undefined) unused.delete(serial);
    return serial;
  });
}

function countNulls(value: Json | undefined): number {
  if (!isContainer(value)) return value === null ? 1 : 0;
  return (isObject(value) ? Object.values(value) : value).reduce<number>(
    (sum, item) => sum + countNulls(item),
    0,
  );
}
