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

/** What needs no note: commas, spaces, words, and integers of up to 15 digits. */
const PLAIN = /(?:[^"{}[\]:\d-]+|\d{1,15}(?![\d.e])){1,1000}/iy;
const NUMBER = /[\d.e+-]+/iy;

/** Runs before the parser, so that a refusal costs no memory. */
export function scan(text: string, deepest: number): Scan {
  const found: Scan = { numbers: [], keys: [], isCutShort: true };
  let [depth, containers, lastString] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      lastString = at + 1;
      at = closingQuote(text, at);
      if (at < 0) return found;
    } else if (char === ":") found.keys.push(lastString);
    else if (char === "]" || char === "}") depth--;
    else if (char === "[" || char === "{") {
      if (++depth > deepest) throw tooDeep();
      if (++containers > LIMITS.containers) {
        throw new TooLargeError(`It has over ${LIMITS.containers} objects and lists.`);
      }
    } else {
      PLAIN.lastIndex = at;
      at = (PLAIN.test(text) ? PLAIN.lastIndex : passNumber(text, at, found)) - 1;
    }
  }
  found.isCutShort = depth > 0;
  return found;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); ; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at;
  }
}

/** Gives the end of the number, and notes it if it needs keeping. */
function passNumber(text: string, start: number, { numbers }: Scan): number {
  NUMBER.lastIndex = start;
  const [digits = ""] = NUMBER.exec(text) ?? [];
  if (digits.length > LIMITS.digits || /e[+-]?\d{10}/i.test(digits)) {
    throw new TooLargeError(`A number has over ${LIMITS.digits} digits, or a huge exponent.`);
  }
  if (typeof numberFromText(digits) !== "number") numbers.push(start, start + digits.length);
  return start + digits.length;
}
