import { parse } from "lossless-json";
import { equal } from "./compare.js";
import { LIMITS, TooLargeError } from "./limits.js";
import { numberFromText } from "./number.js";
import { respell } from "./spelling.js";
import { ExactNumber, mapMembers, type Json, type JsonObject } from "./value.js";

const tooBig = (): Error => new TooLargeError(`It is over ${LIMITS.bytes / 1024 / 1024} MB.`);
const tooDeep = (): Error => new TooLargeError(`It is nested over ${LIMITS.depth} levels deep.`);

class NotJsonError extends SyntaxError {}

/**
 * Reads JSON text, or copies a parsed value, keeping every digit. Throws a `RangeError` past a
 * limit and a `SyntaxError` otherwise. Neither quotes the input, which may hold hidden values.
 */
export function readJson(input: unknown, depth: number = LIMITS.depth): Json {
  try {
    return typeof input === "string" ? parseText(input, depth) : copyValue(input, depth);
  } catch (error) {
    if (error instanceof TooLargeError || error instanceof NotJsonError) throw error;
    if (typeof input !== "string") throw new NotJsonError("It is not JSON.");
    // The parser recurses, so only nesting can exhaust its stack.
    if (!(error instanceof SyntaxError)) throw tooDeep();
    if (input.trim() === "") throw new NotJsonError("It is empty.");
    const position = Number(/ at position (\d+)$/.exec(error.message)?.[1] ?? 0);
    if (position >= input.trimEnd().length) throw new NotJsonError("The JSON is cut short.");
    throw new NotJsonError(`It is not valid JSON at position ${position}.`);
  }
}

/** `readJson` for input that may well be something else. */
export function tryReadJson(input: unknown, depth?: number): Json | undefined {
  try {
    return readJson(input, depth);
  } catch {
    return undefined;
  }
}

function parseText(text: string, depth: number): Json {
  const mayBeTooBig = text.length * 3 > LIMITS.bytes;
  if (text.length > LIMITS.bytes || (mayBeTooBig && utf8Length(text) > LIMITS.bytes))
    throw tooBig();
  checkNesting(text, depth);
  return parse(text.replace(/^\uFEFF/, ""), null, {
    parseNumber(digits: string) {
      if (digits.length > LIMITS.digits || /e[+-]?\d{10}/i.test(digits)) {
        throw new TooLargeError(`A number has over ${LIMITS.digits} digits, or a huge exponent.`);
      }
      return numberFromText(digits);
    },
    onDuplicateKey({ oldValue, newValue, position }) {
      if (equal(oldValue as Json, newValue as Json)) return undefined;
      throw new NotJsonError(`A key repeats with another value at position ${position}.`);
    },
  }) as Json;
}

function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Runs before the parser, so that a refusal costs no memory. */
function checkNesting(text: string, limit: number): void {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') quoted = !quoted;
    else if (quoted) at += char === "\\" ? 1 : 0;
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > limit) throw tooDeep();
  }
}

function copyValue(input: unknown, limit: number): Json {
  let size = 0;
  const grow = (text: string): void => {
    size += 1 + (text.length > 256 && text.length <= LIMITS.bytes ? utf8Length(text) : text.length);
    if (size > LIMITS.bytes) throw tooBig();
  };
  const copy = (value: unknown, depth: number): Json | undefined => {
    grow(typeof value === "string" ? value : " ");
    if (value == null || typeof value === "string" || typeof value === "boolean") return value;
    if (value instanceof ExactNumber || Number.isFinite(value)) return value as Json;
    if (typeof value === "bigint") return numberFromText(String(value));
    if (value instanceof Date) return value.toJSON();
    if (!Array.isArray(value) && Object.prototype.toString.call(value) !== "[object Object]") {
      throw new NotJsonError("It holds a value that JSON cannot carry, such as NaN or a Map.");
    }
    if (depth >= limit) throw tooDeep();
    return mapMembers(value as JsonObject, (item, key) => {
      if (typeof key === "string") grow(key);
      return copy(respell(value, key, item), depth + 1);
    });
  };
  return copy(input, 0) ?? null;
}
