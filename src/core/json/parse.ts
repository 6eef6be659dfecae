import { equal } from "./compare.js";
import { scan } from "./scan.js";
import {
  ExactNumber,
  isContainer,
  isObject,
  put,
  type Json,
  type JsonObject,
  type Key,
} from "./value.js";

/** Its message never quotes the input, which may hold hidden values. */
export class NotJsonError extends SyntaxError {}

/** Multiples of this mark the places of noted numbers. Any other number in the text is smaller. */
const MARK = 1e16;

/**
 * `JSON.parse`, with what it loses put back: the digits of numbers, and the fact that a key repeats.
 * The parser of `lossless-json` would do both, but takes some 30 bytes for each character of text.
 */
export function parseExactly(text: string, deepest: number): Json {
  const { numbers, keys, isCutShort } = scan(text, deepest);
  const root: Json[] = [];
  try {
    root.push(JSON.parse(withMarks(text, numbers)) as Json);
  } catch {
    throw new NotJsonError(explainFault(text, isCutShort));
  }

  let keyCount = 0;
  function restore(holder: Json[] | JsonObject, key: Key): void {
    const value = (holder as JsonObject)[key];
    if (typeof value === "number" && value >= MARK) {
      const at = Math.round(value / MARK) * 2;
      // The parser made `__proto__` an own key, so assigning to it is safe.
      (holder as JsonObject)[key] = new ExactNumber(text.slice(numbers[at - 2], numbers[at - 1]));
    } else if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) restore(value, at);
    } else if (isContainer(value)) {
      const own = Object.keys(value);
      keyCount += own.length;
      for (const name of own) restore(value, name);
    }
  }
  restore(root, 0);

  if (keyCount === keys.length) return root[0] as Json;
  const pieces = keys.map((at, index) => `${text.slice(keys[index - 1], at)}${at}:`);
  return mergeRepeats(parseExactly(pieces.join("") + text.slice(keys.at(-1)), deepest));
}

function withMarks(text: string, numbers: number[]): string {
  let marked = "";
  for (let at = 0; at < numbers.length; at += 2) {
    marked += `${text.slice(numbers[at - 1], numbers[at])} ${at / 2 + 1}e16`;
  }
  return marked + text.slice(numbers.at(-1));
}

function explainFault(text: string, isCutShort: boolean): string {
  if (text.trim() === "") return "It is empty.";
  if (isCutShort && /^\s*[[{"]/.test(text)) return "The JSON is cut short.";
  let position: string | undefined;
  try {
    // The marks have moved every position, so the text is parsed as it came.
    JSON.parse(text);
  } catch (error) {
    position = / at position \d+/.exec(String(error))?.[0];
  }
  return `It is not valid JSON${position ?? ""}.`;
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
