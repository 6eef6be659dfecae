import { compareNumber, splitNumber } from "lossless-json";
import { ExactNumber, type Json, type JsonNumber } from "./value.js";

/** Past this, digits written out in full help nobody. */
const LONGEST_EXPANSION = 100;

/** A double holds any 15 digits. */
const SURELY_EXACT = /^-?[\d.]{1,15}$/;

/** An integer in a double that may already have been rounded. */
export function isUnsafeInteger(value: Json): boolean {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** A plain number where that loses neither digits nor spelling. */
export function numberFromText(text: string): JsonNumber {
  const double = Number(text);
  return String(double) === text && !isUnsafeInteger(double) ? double : new ExactNumber(text);
}

export function compareNumbers(a: JsonNumber, b: JsonNumber): number {
  if (typeof a === "number" && typeof b === "number") return Math.sign(a - b);
  return compareNumber(String(a), String(b));
}

/** The double with the same decimal value, if there is one. */
export function toDouble(value: JsonNumber): number | undefined {
  if (typeof value === "number") return value;
  const double = Number(value.text);
  if (SURELY_EXACT.test(value.text)) return double;
  return Number.isFinite(double) && compareNumbers(double, value) === 0 ? double : undefined;
}

/** One text for every spelling of a number. */
export function canonicalNumber(value: JsonNumber): string {
  const double = toDouble(value);
  if (double !== undefined) return String(double);
  const { sign, digits, scale } = decompose(value);
  return `${sign}${digits}e${scale}`;
}

/** The number as `digits × 10^scale`, with no trailing zero in `digits`. */
function decompose(value: JsonNumber): { sign: string; digits: string; scale: number } {
  const { sign, digits, exponent } = splitNumber(String(value));
  return { sign, digits, scale: exponent - digits.length + 1 };
}

export function isInteger(value: JsonNumber): boolean {
  return typeof value === "number" ? Number.isInteger(value) : decompose(value).scale >= 0;
}

export function isMultipleOf(value: JsonNumber, divisor: JsonNumber): boolean {
  const a = decompose(value);
  const b = decompose(divisor);
  if (a.digits === "0") return true;
  if (a.scale < b.scale) return false;
  // More tens than the divisor has twos or fives change nothing, and 1e999999 stays cheap.
  const tens = Math.min(a.scale - b.scale, b.digits.length * 4);
  return (BigInt(a.digits) * 10n ** BigInt(tens)) % BigInt(b.digits) === 0n;
}

/** Digits without an exponent: `1E+7` is `10000000`, and `1500.50` keeps its zero. */
export function plainDigits(value: JsonNumber): string {
  const text = String(value);
  if (!/e/i.test(text)) return text;
  const { sign, digits, scale } = decompose(value);
  if (Math.abs(scale) > LONGEST_EXPANSION) return text;
  if (scale >= 0) return sign + digits + "0".repeat(scale);
  const padded = digits.padStart(1 - scale, "0");
  return `${sign}${padded.slice(0, scale)}.${padded.slice(scale)}`;
}
