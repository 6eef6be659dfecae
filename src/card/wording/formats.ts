import { markedText } from "../../core/form/typing/disguise.js";
import type { Moment } from "../../core/form/typing/moment.js";
import { numberInputText } from "../../core/form/typing/typed-number.js";
import { plainDigits } from "../../core/json/number.js";
import type { JsonNumber } from "../../core/json/value.js";
import { intlFor } from "./translator.js";

function isCurrency(unit: string): boolean {
  const codes = (): Set<string> => new Set(Intl.supportedValuesOf("currency"));
  return /^[A-Z]{3}$/.test(unit) && intlFor("currencies", codes).has(unit);
}

/** Never rounded. Only a number with a unit is grouped: a BIN is not "457,173". */
export function formatNumber(value: JsonNumber, unit: string | undefined, locale: string): string {
  if (unit === undefined) return numberInputText(value, locale);
  const digits = /^(-?)(\d+)(?:\.(\d+))?$/.exec(plainDigits(value));
  if (!digits) return `${numberInputText(value, locale)} ${markedText(unit)}`;
  const [, sign, whole = "", fraction = ""] = digits;
  const currency = isCurrency(unit) ? unit : undefined;
  const style = currency && ({ style: "currency", currency, currencyDisplay: "code" } as const);
  const format = (options?: Intl.NumberFormatOptions): Intl.NumberFormat =>
    intlFor(`${locale} ${currency} ${Boolean(options)}`, () => {
      return new Intl.NumberFormat(locale, { ...style, ...options });
    });
  const decimals = fraction.padEnd(format().resolvedOptions().minimumFractionDigits ?? 0, "0");
  // `Intl` rounds past twenty decimals, so it only lays the number out, and the digits go in after.
  const layout = format({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const number = whole === "0" && sign ? -0 : BigInt(sign + whole);
  const text = layout.formatToParts(number).map(({ type, value: part }) => {
    if (type === "fraction") return localDigits(decimals, locale);
    return type === "decimal" && !decimals ? "" : part;
  });
  return text.join("") + (currency ? "" : `${unit === "%" ? "" : "\u00a0"}${markedText(unit)}`);
}

export function localDigits(text: string, locale: string): string {
  if (locale === "en") return text;
  const digits = intlFor(`digits ${locale}`, () => {
    return Array.from({ length: 10 }, (_, digit) => digit.toLocaleString(locale));
  });
  return text.replace(/\d/g, (digit) => digits[Number(digit)] ?? digit);
}

export function offsetName(offset: string): string {
  return /^z$/i.test(offset) ? "UTC" : `UTC${offset}`;
}

/** The date and clock as they were written, with their own offset: nothing is converted. */
export function formatMoment(moment: Moment, locale: string): string {
  const { date, clock, seconds, fraction, offset } = moment;
  const calendar = (): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC", calendar: "gregory" });
  const day = date && intlFor(`date ${locale}`, calendar).format(new Date(date));
  const rest = /[1-9]/.test(fraction) ? seconds + fraction : seconds === ":00" ? "" : seconds;
  const parts = [day, localDigits(clock + rest, locale), offset && offsetName(offset)];
  return parts.filter(Boolean).join(" ");
}

/** The last four characters, unless they would be all of it. */
export function lastFour(text: string): string {
  const chars = Array.from(text.replace(/[\s-]/g, ""));
  return chars.length > 4 ? `•••• ${chars.slice(-4).join("")}` : "••••";
}
