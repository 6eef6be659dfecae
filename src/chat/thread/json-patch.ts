import { equal } from "../../core/json/compare.js";
import { readJson } from "../../core/json/read.js";
import { isContainer, member, put, valueAt } from "../../core/json/value.js";
import type { Json, JsonObject } from "../../core/json/value.js";

function fail(): never {
  throw new RangeError("The patch does not apply.");
}

function keysOf(pointer: Json | undefined): string[] {
  if (typeof pointer !== "string" || !/^(\/|$)/.test(pointer)) fail();
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function existing(document: Json, keys: string[]): Json {
  const value = valueAt(document, keys);
  return value === undefined ? fail() : value;
}

/** A copy in which the value at `keys` is removed, or added, or both. */
function change(document: Json, keys: string[], removes: boolean, added: Json[]): Json {
  const [key, ...rest] = keys;
  if (key === undefined) return added[0] ?? null;
  if (!isContainer(document)) fail();
  const isLast = rest.length === 0;
  const old = isLast && !removes ? null : existing(document, [key]);
  const values = isLast ? added : [change(old, rest, removes, added)];
  if (Array.isArray(document)) {
    const at = key === "-" ? document.length : /^\d+$/.test(key) ? Number(key) : fail();
    if (at > document.length) fail();
    const copy = [...document];
    copy.splice(at, isLast && !removes ? 0 : 1, ...values);
    return copy;
  }
  const copy: JsonObject = { ...document };
  if (values[0] === undefined) delete copy[key];
  else put(copy, key, values[0]);
  return copy;
}

function applyOne(document: Json, operation: Json): Json {
  const op = member(operation, "op");
  const path = keysOf(member(operation, "path"));
  if (op === "remove") return change(document, path, true, []);
  if (op === "move" || op === "copy") {
    const from = keysOf(member(operation, "from"));
    const value = existing(document, from);
    const next = change(op === "move" ? change(document, from, true, []) : document, path, false, [
      value,
    ]);
    // Each copy can double the document, so it is held to the limits of any other JSON.
    return op === "copy" ? (readJson([next]) as [Json])[0] : next;
  }
  const value = existing(operation, ["value"]);
  if (op === "test") return equal(existing(document, path), value) ? document : fail();
  return op === "add" || op === "replace"
    ? change(document, path, op === "replace", [value])
    : fail();
}

/** Applies an RFC 6902 patch. As in AG-UI's own client, one that does not apply changes nothing. */
export function patched(document: unknown, patch: unknown): unknown {
  try {
    return (patch as Json[]).reduce(applyOne, document as Json);
  } catch {
    return document;
  }
}
