/** One payload's text, exactly as it was written, and where it starts. */
export interface Payload {
  text: string;
  line: number;
  column: number;
}

type Span = [start: number, end: number];

/**
 * Cuts a file into payloads: one JSON object, an array of them, several in a row, or JSON Lines.
 * They stay text, so that long numbers and repeated keys are judged as a card would judge them.
 */
export function splitPayloads(text: string): Payload[] {
  const spans = findSpans(text);
  let place = { line: 1, column: 1 };
  let from = 0;
  // An empty file or array is one unreadable payload: a check of nothing must not pass.
  return (spans.length > 0 ? spans : [[0, text.length] as Span]).map(([start, end]) => {
    place = placeAfter(place, text.slice(from, start));
    from = start;
    return { text: text.slice(start, end), ...place };
  });
}

/** The line and column that are reached by reading `text` from a place. */
export function placeAfter(
  { line, column }: Omit<Payload, "text">,
  text: string,
): Omit<Payload, "text"> {
  const lines = text.split(/\r\n|\r|\n/);
  const width = lines.at(-1)?.length ?? 0;
  return { line: line + lines.length - 1, column: width + (lines.length > 1 ? 1 : column) };
}

function findSpans(text: string): Span[] {
  if (isJson(text)) {
    const start = text.search(/\S/);
    const end = text.trimEnd().length;
    return text[start] === "[" ? valueSpans(text, start + 1, end - 1, ",") : [[start, end]];
  }
  const values = valueSpans(text, 0, text.length);
  if (values.every((span) => isJson(text.slice(...span)))) return values;
  // In JSON Lines, a broken line is one bad payload, and the others are still checked.
  const lines = Array.from(text.matchAll(/\S[^\r\n]*/g), ({ 0: line, index }): Span => {
    return [index, index + line.length];
  });
  const opensDocument = /^\s*(?:\[\s*\{|[[{][ \t]*[\r\n])/.test(text);
  const isLines = !opensDocument && /^\{.*\}[ \t]*$/m.test(text);
  return isLines ? lines : [];
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The values that follow one another in a stretch of text. */
function valueSpans(text: string, from: number, to: number, separator?: string): Span[] {
  const spans: Span[] = [];
  let start = -1;
  let depth = 0;
  let isQuoted = false;
  for (let at = from; at < to; at++) {
    const char = text[at] as string;
    if (isQuoted) {
      if (char === "\\") at++;
      isQuoted = char !== '"';
    } else if (depth === 0 && (char === separator || " \t\r\n".includes(char))) {
      if (start >= 0) spans.push([start, at]);
      start = -1;
    } else {
      if (start < 0) start = at;
      if (char === '"') isQuoted = true;
      else if (char === "{" || char === "[") depth++;
      else if ((char === "}" || char === "]") && --depth === 0) {
        spans.push([start, at + 1]);
        start = -1;
      }
    }
  }
  return start < 0 ? spans : [...spans, [start, to]];
}
