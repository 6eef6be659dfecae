const LINE_ENDING = /\r\n|\r|\n/g;

/** Text as a textarea reports it. */
export function withPlainLineEndings(text: string): string {
  return text.replace(LINE_ENDING, "\n");
}

/** A textarea turns every line ending into LF. This puts back the ones that the text came with. */
export function restoreLineEndings(typed: string, original: string): string {
  if (!original.includes("\r")) return typed;
  const endings = original.match(LINE_ENDING) ?? [];
  const before = original.split(LINE_ENDING);
  const lines = typed.split(LINE_ENDING);
  const shift = before.length - lines.length;
  const edited = lines.findIndex((line, at) => line !== before[at]);
  // Lines above the edit count from the top, and the rest from the bottom.
  const endingAfter = (at: number): string =>
    endings[edited < 0 || at < edited ? at : at + shift] ?? endings[0] ?? "\n";
  return lines.map((line, at) => (at < lines.length - 1 ? line + endingAfter(at) : line)).join("");
}
