import { LIMITS, tooDeep, TooLargeError } from "./limits.js";
import { numberFromText } from "./number.js";

/** The places in a JSON text where `JSON.parse` may lose something. */
export interface Scan {
  /** The start and the end of each number whose digits or spelling a double would change. */
  numbers: number[];
  /** The start of each key, after its opening quote. */
  keys: number[];
  /** The text ends inside a string, an object or a list. */
  isCutShort: boolean;
}

/** What needs no note: commas, spaces, words, and usual spellings of up to 15 digits. */
const PLAIN =
  /(?:[^"{}[\]:\d-]+|(?:-?[1-9]\d{0,14}|-?\d{1,9}\.\d{0,5}[1-9]|0)(?![\d.e])){1,1000}/iy;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d{1,9})?(?![\d.e+-])/iy;
const MALFORMED = /[\d.e+-]+/iy;

/** Runs before the parser, so that a refusal costs no memory. */
export function scan(text: string, deepest: number): Scan {
  const found: Scan = { numbers: [], keys: [], isCutShort: true };
  let depth = 0;
  let containers = 0;
  let lastString = 0;
  const keyCounts: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      lastString = at + 1;
      at = closingQuote(text, at);
      if (at < 0) return found;
    } else if (char === ":") {
      found.keys.push(lastString);
      limit((keyCounts[depth] = (keyCounts[depth] ?? 0) + 1), LIMITS.keys, "keys in one object");
    } else if (char === "]" || char === "}") depth--;
    else if (char === "[" || char === "{") {
      if (++depth > deepest) throw tooDeep();
      limit(++containers, LIMITS.containers, "objects and lists");
      keyCounts[depth] = 0;
    } else {
      PLAIN.lastIndex = at;
      at = (PLAIN.test(text) ? PLAIN.lastIndex : passNumber(text, at, found)) - 1;
    }
  }
  found.isCutShort = depth > 0;
  return found;
}

function limit(count: number, most: number, things: string): void {
  if (count > most) throw new TooLargeError(`It has over ${most} ${things}.`);
}

/** The position of the quote that ends a string, or -1. */
export function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); ; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at;
  }
}

/** Gives the end of the number, and notes it if it needs keeping. The parser refuses a malformed one. */
function passNumber(text: string, start: number, { numbers }: Scan): number {
  NUMBER.lastIndex = MALFORMED.lastIndex = start;
  const fault = NUMBER.test(text) ? undefined : (MALFORMED.exec(text)?.[0] as string);
  const end = fault ? start + fault.length : NUMBER.lastIndex;
  if (end - start > LIMITS.digits || (fault && /e[+-]?\d{10}/i.test(fault))) {
    throw new TooLargeError(`A number has over ${LIMITS.digits} digits, or a huge exponent.`);
  }
  if (fault || typeof numberFromText(text.slice(start, end)) === "number") return end;
  limit(numbers.push(start, end) / 2, LIMITS.numbers, "numbers that a double would change");
  return end;
}
