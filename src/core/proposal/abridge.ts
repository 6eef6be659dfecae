import { LIMITS } from "../json/limits.js";
import { closingQuote } from "../json/scan.js";

/** Far more than a card has rows, since not every value is one. */
const MOST_VALUES = LIMITS.rows * 3;
const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/**
 * A proposal's text with the tail cut off each very long list or object in its arguments and entries.
 * `undefined` if nothing is cut.
 */
export function abridge(text: string): string | undefined {
  /** For each open list or object, the count of commas at which it is cut. */
  const limits: number[] = [];
  let commas = 0;
  let entries = 0;
  let containers = 0;
  let isInValues = false;
  let cutDepth: number | undefined;
  let dropped = 0;
  let kept = "";
  let from = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE) {
      if (limits.length === 1) {
        isInValues = text.startsWith('"arguments"', at) || text.startsWith('"fields"', at);
      }
      at = closingQuote(text, at);
      if (at < 0) return undefined;
    } else if (char === OPEN_LIST || char === OPEN_OBJECT) {
      // The parser refuses this sooner.
      if (++containers > LIMITS.containers) return undefined;
      const mayCut = isInValues && (char === OPEN_LIST || limits.length > 1);
      limits.push(mayCut ? commas + MOST_VALUES : Infinity);
    } else if (char === CLOSE_LIST || char === CLOSE_OBJECT) {
      if (limits.length === cutDepth) {
        // A list this long is refused by its length alone, so it stays this long.
        if (char === CLOSE_LIST && dropped > LIMITS.nodes) kept += ",0".repeat(LIMITS.nodes);
        [from, dropped, cutDepth] = [at, 0, undefined];
      }
      limits.pop();
    } else if (char === COMMA && cutDepth) {
      if (limits.length === cutDepth) dropped++;
    } else if (char === COMMA) {
      const limit = limits.at(-1) ?? Infinity;
      // An entry can stand for a long list, so entries go only when there are too many of them.
      const isEntry = limits.length === 2 && limit < Infinity;
      if (isEntry ? ++entries <= LIMITS.rows : ++commas <= limit) continue;
      kept += text.slice(from, at);
      cutDepth = limits.length;
    }
  }
  return kept && !cutDepth ? kept + text.slice(from) : undefined;
}
