import { equal } from "./compare.js";
import { scan } from "./scan.js";
import { ExactNumber, isContainer, isObject, mapMembers, member, put } from "./value.js";
import type { Json, JsonObject } from "./value.js";

/** Its message never quotes the input, which may hold hidden values. */
export class NotJsonError extends SyntaxError {}

/**
 * `JSON.parse`, with what it loses put back: the digits of numbers, and the fact that a key repeats.
 * The parser of `lossless-json` would do both, but takes some 30 bytes for each character of text.
 */
export function parseExactly(text: string, deepest: number): Json {
  const { numbers, keys, isCutShort } = scan(text, deepest);
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch (error) {
    if (text.trim() === "") throw new NotJsonError("It is empty.");
    if (isCutShort && /^\s*[[{"]/.test(text)) throw new NotJsonError("The JSON is cut short.");
    const position = / at position \d+/.exec(String(error))?.[0] ?? "";
    throw new NotJsonError(`It is not valid JSON${position}.`);
  }
  if (countKeys(value) < keys.length) {
    const withUniqueKeys = insert(text, keys, (position) => `${position}:`);
    return mergeRepeats(parseExactly(withUniqueKeys, deepest));
  }
  if (numbers.length === 0) return value;
  return keepDigits(value, JSON.parse(insert(text, numbers, () => '"')) as Json);
}

function insert(text: string, positions: number[], addition: (position: number) => string): string {
  const pieces = positions.map((at, index) => text.slice(positions[index - 1], at) + addition(at));
  return pieces.join("") + text.slice(positions.at(-1));
}

function countKeys(value: Json): number {
  if (!isContainer(value)) return 0;
  const items = Array.isArray(value) ? value : Object.values(value);
  let count = Array.isArray(value) ? 0 : items.length;
  for (let at = 0; at < items.length; at++) {
    if (typeof items[at] === "object") count += countKeys(items[at] as Json);
  }
  return count;
}

/** `quoted` is the same value, with the numbers to keep written as strings. */
function keepDigits(value: Json, quoted: Json | undefined): Json {
  if (typeof value === "number" && typeof quoted === "string") return new ExactNumber(quoted);
  if (!isContainer(value)) return value;
  return mapMembers(value, (item, key) => keepDigits(item, member(quoted, key)));
}

/** Takes the position off each key again. A key may repeat only with the same value. */
function mergeRepeats(value: Json): Json {
  if (!isObject(value)) return Array.isArray(value) ? value.map(mergeRepeats) : value;
  const merged: JsonObject = {};
  for (const [numbered, item] of Object.entries(value)) {
    const key = numbered.slice(numbered.indexOf(":") + 1);
    const own = mergeRepeats(item);
    if (!Object.hasOwn(merged, key)) put(merged, key, own);
    else if (!equal(merged[key], own)) {
      throw new NotJsonError(`A key repeats with another value at position ${parseInt(numbered)}.`);
    }
  }
  return merged;
}
