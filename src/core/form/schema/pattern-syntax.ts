export type Expression =
  | { type: "char"; test: RegExp }
  | { type: "edge"; edge: "^" | "$" | "\\b" | "\\B" }
  | { type: "look"; behind: boolean; negated: boolean; body: Expression }
  | { type: "sequence" | "either"; parts: Expression[] }
  | { type: "repeat"; min: number; max: number; body: Expression };

const TOKEN =
  /\[(?:\\[^]|[^\\\]])*\]|\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]\w\w\\u[dD]\w{3}|u\w{4}|x\w\w|c\w|[^])|\(\?(?::|<?[=!]|<\w+>)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]/gu;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,(\d*))?\})/;
const SHORTHANDS: Record<string, [number, number]> = {
  "*": [0, Infinity],
  "+": [1, Infinity],
  "?": [0, 1],
};

/** Throws for back-references, and for syntax that Java and JavaScript would read differently. */
export function parsePattern(source: string): Expression {
  const tokens = source.match(TOKEN) ?? [];
  let at = 0;

  function either(): Expression {
    const parts = [sequence()];
    while (tokens[at] === "|") {
      at++;
      parts.push(sequence());
    }
    return { type: "either", parts };
  }

  function sequence(): Expression {
    const parts: Expression[] = [];
    while (at < tokens.length && tokens[at] !== "|" && tokens[at] !== ")") {
      const body = atom(tokens[at++] as string);
      const quantifier = QUANTIFIER.exec(tokens[at] ?? "");
      if (quantifier) at++;
      parts.push(quantifier ? repeat(body, quantifier) : body);
    }
    return { type: "sequence", parts };
  }

  function atom(token: string): Expression {
    if (token === "^" || token === "$" || token === "\\b" || token === "\\B") {
      return { type: "edge", edge: token };
    }
    if (token === "(?" || QUANTIFIER.test(token)) throw new SyntaxError(token);
    if (!token.startsWith("(")) return { type: "char", test: characterTest(token) };
    const body = either();
    if (tokens[at++] !== ")") throw new SyntaxError(token);
    if (!/[=!]$/.test(token)) return body;
    return { type: "look", behind: token.includes("<"), negated: token.endsWith("!"), body };
  }

  const expression = either();
  if (at < tokens.length) throw new SyntaxError(")");
  return expression;
}

function repeat(body: Expression, [, sign, least, comma, most]: RegExpExecArray): Expression {
  const [min, max] = SHORTHANDS[sign ?? ""] ?? [
    Number(least),
    comma ? Number(most || Infinity) : Number(least),
  ];
  if (min > max) throw new SyntaxError("{}");
  return { type: "repeat", min, max, body };
}

/** One character cannot backtrack, so the native engine is safe for it. */
function characterTest(token: string): RegExp {
  if (/^\[(?:.*&&|\^?\[:)/.test(token)) throw new SyntaxError(token);
  const source = token
    // Java lets any punctuation be escaped, and reads the dash in `[\w-.]` as a dash.
    .replace(/\\([^a-z0-9])|^([\]{}])$/giu, (_, escaped?: string, bare?: string) => {
      return `\\u{${(escaped ?? bare)?.codePointAt(0)?.toString(16)}}`;
    })
    .replace(/(\\[dsw])-/gi, "$1\\-")
    .replace(/-(\\[dsw])/gi, (whole, shorthand: string, at: number, text: string) =>
      text[at - 1] === "\\" ? whole : `\\-${shorthand}`,
    );
  return new RegExp(source, "u");
}
