import { LIMITS, tooBig, tooDeep, TooLargeError } from "./limits.js";
import { numberFromText } from "./number.js";
import { NotJsonError, parseExactly } from "./parse.js";
import { respell } from "./spelling.js";
import { ExactNumber, mapMembers, type Json, type JsonObject } from "./value.js";

/**
 * Reads JSON text, or copies a parsed value, keeping every digit. Throws a `RangeError` past a
 * limit and a `SyntaxError` otherwise. Neither quotes the input, which may hold hidden values.
 */
export function readJson(input: unknown, depth: number = LIMITS.depth): Json {
  try {
    return typeof input === "string" ? parseText(input, depth) : copyValue(input, depth);
  } catch (error) {
    if (error instanceof TooLargeError || error instanceof NotJsonError) throw error;
    // A getter or a proxy threw.
    throw new NotJsonError("It is not JSON.");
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
  return parseExactly(text.replace(/^\uFEFF/, ""), depth);
}

function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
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
