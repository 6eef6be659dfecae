import { keyAsWords } from "../typing/words.js";
import type { Field, ObjectShape } from "./field.js";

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

type Labelled = [key: string, field: Field, label: string | undefined];

const labelledByShape = new WeakMap<ObjectShape, Labelled[]>();

/** Kept by shape, because all the items of a list share one. */
export function labelledProperties(shape: ObjectShape): Labelled[] {
  let labelled = labelledByShape.get(shape);
  if (labelled) return labelled;
  const fields = [...shape.properties].map(([key, read]): [string, Field] => [key, read()]);
  const labels = propertyLabels(fields);
  labelledByShape.set(
    shape,
    (labelled = fields.map(([key, field]) => [key, field, labels.get(key)])),
  );
  return labelled;
}
