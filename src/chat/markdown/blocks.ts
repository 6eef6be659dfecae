import type { Token } from "marked";
import { CHAT_LIMITS } from "../thread/chat-error.js";
import { lex } from "./lex.js";

/** A reply as Markdown blocks. */
export interface Blocks {
  text: string;
  tokens: Token[];
  /** How many of the tokens no further text can change. */
  settled: number;
  /** The source of the others. */
  tail: string;
}

export const NO_BLOCKS: Blocks = { text: "", tokens: [], settled: 0, tail: "" };

/** Reads only what follows the settled blocks, so that a streamed reply costs its length once. */
export function extendBlocks(previous: Blocks, text: string): Blocks {
  if (text === previous.text) return previous;
  // Comparing a slice is many times faster than `startsWith` on a long text.
  const known = text.slice(0, previous.text.length);
  const before = known === previous.text ? previous : NO_BLOCKS;
  const source = before.tail + text.slice(before.text.length).replaceAll("\r", "");
  const fresh = text.length > CHAT_LIMITS.markdown ? undefined : lex(source);
  if (!fresh) return { text, tokens: [{ type: "html", raw: text }], settled: 0, tail: text };

  // A link definition can change any block, so a reply that has one is read whole.
  if (Object.keys(fresh.links).length > 0) {
    if (before.settled > 0) return extendBlocks(NO_BLOCKS, text);
    return { text, tokens: fresh, settled: 0, tail: source };
  }
  const tokens = before.tokens.slice(0, before.settled).concat(fresh);
  // The last block can still join the one before it, as "2" becomes the list item "2. Two".
  const open = fresh.flatMap(({ type }, at) => (type === "space" ? [] : at)).at(-2) ?? 0;
  const done = fresh.slice(0, open).reduce((all, { raw }) => all + raw, "");
  return source.startsWith(done)
    ? { text, tokens, settled: before.settled + open, tail: source.slice(done.length) }
    : { text, tokens, settled: before.settled, tail: source };
}
