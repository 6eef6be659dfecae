import { canonicalNumber, compareNumbers } from "./number.js";
import { isContainer, isNumber, isObject, member, type Json, type Path } from "./value.js";

export interface Change {
  path: Path;
  /** Absent when the key was added. */
  from?: Json;
  /** Absent when the key was removed. */
  to?: Json;
}

/** Equality of JSON values: key order and the spelling of numbers do not count. */
export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isNumber(a) && isNumber(b)) return compareNumbers(a, b) === 0;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => equal(member(a, key), member(b, key)))
  );
}

/** A text that two values share exactly when they are `equal`. */
export function canonical(value: Json): string {
  if (isNumber(value)) return canonicalNumber(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key] as Json)}`).join()}}`;
}

/** The differences, each at its deepest path. Lists in `whole`, or of a new length, are one change. */
export function diff(
  from: Json | undefined,
  to: Json | undefined,
  whole?: Pick<WeakSet<object>, "has">,
  path: Path = [],
): Change[] {
  if (from === to) return [];
  let keys: Path | undefined;
  if (isObject(from) && isObject(to)) keys = [...new Set([from, to].flatMap(Object.keys))];
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length && !whole?.has(to)) {
    keys = [...from.keys()];
  }
  if (keys) {
    return keys.flatMap((key) => diff(member(from, key), member(to, key), whole, [...path, key]));
  }
  if (equal(from, to)) return [];
  return [{ path, ...(from !== undefined && { from }), ...(to !== undefined && { to }) }];
}
