import { LIMITS } from "../../json/limits.js";
import { isInteger, numberFromText, plainDigits } from "../../json/number.js";
import type { JsonNumber } from "../../json/value.js";

export type TypedNumber = { value: JsonNumber } | { error: "number" | "numberAmbiguous" };

interface Marks {
  decimal: string;
  group: string;
}

const marksByLocale = new Map<string, Marks>([["en", { decimal: ".", group: "," }]]);

/** The locale's marks for use with Latin digits. */
export function numberMarks(locale: string): Marks {
  let marks = marksByLocale.get(locale);
  if (!marks) {
    const parts = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(
      1e6 + 0.5,
    );
    const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? "";
    marksByLocale.set(locale, (marks = { decimal: mark("decimal"), group: mark("group") }));
  }
  return marks;
}

/** All of the digits and no group marks, with the locale's decimal mark. */
export function numberInputText(value: JsonNumber, locale: string): string {
  return plainDigits(value).replace(".", numberMarks(locale).decimal);
}

/** Thousands, or lakhs and crores. A leading zero means that the mark was not a group mark. */
const GROUPED = /^[1-9]\d{0,2}(?:_\d{3})+$|^[1-9]\d?(?:_\d\d)+_\d{3}$/;

/** Reads a number as a person typed it. What could mean two things is an error, never a guess. */
export function readTypedNumber(typed: string, locale: string, wantsInteger = false): TypedNumber {
  if (typed.length > LIMITS.digits) return { error: "number" };
  const { decimal, group } = numberMarks(locale);
  const match = /^([+-]?) ?([\d.,' ٫٬]+)(e[+-]?\d{1,4})?$/i.exec(simplify(typed));
  const [, sign, body = "", exponent = ""] = match ?? [];
  if (!/\d/.test(body)) return { error: "number" };

  // French groups with spaces, so "1.5" has one reading there. "1.500" still has two.
  const foreign = decimal === "." ? "," : ".";
  const foreignIsDecimal = group !== foreign && !/^[1-9]\d{0,2}[.,]\d{3}$/.test(body);
  const point = foreignIsDecimal && !body.includes(decimal) ? foreign : decimal;
  const [whole = "", fraction = "", ...more] = body.replace("٫", point).split(point);
  const groups = whole.replace(/[' ٬]/g, "_").replaceAll(group, "_");
  if (more.length > 0 || /\D/.test(fraction) || (/\D/.test(groups) && !GROUPED.test(groups))) {
    return { error: /[.,]{2}/.test(body) ? "number" : "numberAmbiguous" };
  }

  const digits = groups.replaceAll("_", "").replace(/^0*/, "") || "0";
  const minus = sign === "-" && /[1-9]/.test(body) ? "-" : "";
  const value = numberFromText(minus + digits + (fraction && `.${fraction}`) + exponent);
  // Jackson and others refuse "5.0" for an integer.
  const isWhole = wantsInteger && isInteger(value);
  return { value: isWhole ? numberFromText(plainDigits(value).replace(/\.0+$/, "")) : value };
}

/** Folds scripts and input methods to ASCII. Not NFKC, which would read "5²" as 52. */
function simplify(text: string): string {
  return text
    .replace(/[\u061c\u200b\u200e\u200f\u2066-\u2069]/g, "")
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[−－ー‐‑–]/g, "-")
    .replace(/[．。]/g, ".")
    .replace(/[，、،]/g, ",")
    .replace(/[’ʼ]/g, "'")
    .replace(/＋/g, "+")
    .replace(/\s+/g, " ")
    .trim();
}

/** Unicode lays out every script's digits in order from zero. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}
