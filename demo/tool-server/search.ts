const FILLER = new Set("and are can for from how that the what where with you your".split(" "));

function stems(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/e?s$|e$/, ""));
}

/** Indexes items by their words. The search gives those that share any with a query, best first. */
export function createSearch<Item>(
  items: Item[],
  textOf: (item: Item) => string,
): (query: string) => Item[] {
  const index = items.map((item) => ({ item, words: new Set(stems(textOf(item))) }));
  return (query) => {
    const wanted = stems(query);
    return index
      .map(({ item, words }) => ({ item, score: wanted.filter((one) => words.has(one)).length }))
      .filter(({ score }) => score > 0)
      .sort((one, other) => other.score - one.score)
      .map(({ item }) => item);
  };
}

export const contains = (text: string, part: string): boolean =>
  text.toLowerCase().includes(part.trim().toLowerCase());
