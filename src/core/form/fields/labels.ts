import { keyAsWords } from "../typing/words.js";
import type { Field } from "./field.js";

/** A label for each property: its title, unless a shared one would make two siblings look alike. */
export function propertyLabels(properties: [string, Field][]): Map<string, string> {
  const uses = new Map<string | undefined, number>();
  for (const [, { title }] of properties) uses.set(title, (uses.get(title) ?? 0) + 1);
  return new Map(
    properties.map(([key, { title, titleIsShared }]) => {
      const isAmbiguous = titleIsShared === true && uses.get(title) !== 1;
      return [key, title === undefined || isAmbiguous ? keyAsWords(key) : title];
    }),
  );
}
