import { findPath, isNumber, type Json } from "../json/value.js";

const SEPARATORS = /[\s,._-]/g;
/** A shorter value, such as the id 2, turns up in honest text all the time. */
const SHORTEST_TELLING = 4;

/** The texts and numbers in a value. */
export function leavesOf(value: Json | undefined): string[] {
  const leaves: string[] = [];
  findPath(value ?? null, (part) => {
    if (typeof part === "string" || isNumber(part)) leaves.push(String(part));
    return false;
  });
  return leaves;
}

const squeeze = (text: string): string => text.replace(SEPARATORS, "").toLowerCase();

function quotes(text: string, leaf: string): boolean {
  const [whole, part] = [squeeze(text), squeeze(leaf)];
  return part.length >= SHORTEST_TELLING ? whole.includes(part) : part !== "" && whole === part;
}

/** Whether what is shown has a part of a hidden value in it, however it is spaced. */
export function givesAway(shown: Json | undefined, value: Json | undefined): boolean {
  if (shown == null || value == null) return false;
  return typeof shown !== "string" || leavesOf(value).some((leaf) => quotes(shown, leaf));
}

/** Blanks out each quoted secret. One that the text is known to be about goes even if it is short. */
export function blankOut(text: string, secrets: string[], subjects: string[]): string {
  return secrets.reduce((rest, secret) => {
    const squeezed = squeeze(secret);
    // A hidden value can be a whole file, and then no message has room for it.
    if (squeezed.length > rest.toLowerCase().length) return rest;
    const chars = Array.from(squeezed, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
    const isShort = chars.length < SHORTEST_TELLING;
    if (!(isShort ? chars.length > 0 && subjects.includes(secret) : quotes(rest, secret)))
      return rest;
    const spaced = chars.join(`${SEPARATORS.source}*`);
    return rest.replace(
      new RegExp(isShort ? `(?<![a-z\\d])${spaced}(?![a-z\\d])` : spaced, "giu"),
      "••••",
    );
  }, text);
}
