import { Lexer, Tokenizer, type Hooks, type Tokens, type TokensList } from "marked";
import { valueIn } from "../../adapters/shared/maps.js";

/** Stars that mask or multiply, as in 4571-****-1234, 123-***-456, 홍*동 and 2*3. */
const LITERAL_STARS = /\*{4,}|(?<=[\p{L}\d])\*(?=[\p{L}\d])|(?<=\d)\*+(?=\d)|(?<=-)\*+(?=-)/gu;
const ADDRESS = /^(?:[a-z]+:|[/#.])/i;
/** Short rows are filled up with empty cells, so a small text can ask for millions of them. */
const MOST_CELLS_PER_CHARACTER = 2;
/** What is nested deeper is shown as it was written. */
export const DEEPEST = 32;
/** A mark that nothing closes costs a search to the end of its paragraph, so thousands take minutes. */
const MOST_UNCLOSED = 64;
/** Short cells and lines repeat, and must not use up one another's share. */
const SHORT_SEARCH = 200;

/** A mark before a space, or an underscore inside a word, opens nothing and costs no search. */
const BEFORE_SPACE = /^[*_]{1,3}\s/;
const IN_WORD = /[\p{L}\p{N}]_/u;

interface Misses {
  count: number;
  /** The length that was left of the paragraph at the last search. */
  rest: number;
}

/** GitHub's Markdown, less the rules that would eat characters out of ordinary sentences. */
class KeepingTokenizer extends Tokenizer {
  /** By paragraph and mark, how many searches found nothing to close it. */
  #unclosed = new Map<string, Record<string, Misses>>();
  #depth = 0;

  /** Past either limit, the mark stays as text. */
  #search<Found>(source: string, masked: string, find: () => Found): Found | undefined {
    if (source.length <= SHORT_SEARCH) return find();
    const byMark = valueIn(this.#unclosed, masked, () => ({}));
    const mark = source.charAt(0);
    const misses = byMark[mark];
    // A search from further back is in another paragraph with the same text.
    const count = misses && source.length < misses.rest ? misses.count : 0;
    const isSpent = count >= MOST_UNCLOSED || this.#depth >= DEEPEST;
    this.#depth++;
    const found = isSpent ? undefined : find();
    this.#depth--;
    byMark[mark] = { count: found ? count : count + 1, rest: source.length };
    return found;
  }

  /** One tilde is a range in Korean and Japanese: 1~5일, 10~20만원. */
  override del(source: string, masked: string, before?: string): Tokens.Del | undefined {
    if (!source.startsWith("~~")) return undefined;
    return this.#search(source, masked, () => super.del(source, masked, before));
  }

  override emStrong(
    source: string,
    masked: string,
    before?: string,
  ): Tokens.Em | Tokens.Strong | undefined {
    const isLiteral = masked[masked.length - source.length] !== source[0];
    if (isLiteral || !/^[*_]/.test(source)) return undefined;
    if (BEFORE_SPACE.test(source) || IN_WORD.test((before ?? "") + source.charAt(0)))
      return undefined;
    return this.#search(source, masked, () => super.emStrong(source, masked, before));
  }

  /** A definition is not drawn, and a line with no spaces, such as "[注意]: 取り消せません", reads as one. */
  override def(source: string): Tokens.Def | undefined {
    const token = super.def(source);
    return token && ADDRESS.test(token.href) ? token : undefined;
  }

  override table(source: string): Tokens.Table | undefined {
    const [raw, , rule = "", rows = ""] = this.rules.block.table.exec(source) ?? [];
    if (raw === undefined) return undefined;
    const cells = rule.split("|").length * rows.split("\n").length;
    if (cells <= Math.max(raw.length * MOST_CELLS_PER_CHARACTER, 1000)) return super.table(source);
    return { type: "html", raw } as unknown as Tokens.Table;
  }
}

const hooks = {
  emStrongMask: (masked: string) =>
    masked.replace(LITERAL_STARS, ({ length }) => "a".repeat(length)),
} as Hooks;

export function lex(source: string): TokensList | undefined {
  try {
    const tokenizer = new KeepingTokenizer();
    return new Lexer({ gfm: true, breaks: true, tokenizer, hooks }).lex(source);
  } catch {
    // The lexer recurses, so deep nesting can exhaust its stack.
    return undefined;
  }
}
