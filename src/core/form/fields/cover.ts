import { inPlace, type Schema } from "../schema/schema.js";
import type { ObjectShape } from "./field.js";

/** Whether some value at or below these schemas is masked or secret. */
export function holdsCovered({ schemas }: { schemas: Schema[] }): boolean {
  return schemas.some((schema) => schema.reachesMasked ?? schema.reachesSecret);
}

export const noCover: ObjectShape["cover"] = () => ({});

/**
 * Finds the masks that an object's conditions and open-ended keywords put on a key. No control is
 * drawn from those schemas, so such a mask covers the whole value, whether its condition holds or not.
 */
export function createCoverFinder(
  parts: Schema[],
  spend: (steps: number) => void,
): ObjectShape["cover"] {
  if (!holdsCovered({ schemas: parts })) return noCover;
  const all = new Set(parts);
  for (const part of all) {
    // The branches that a variant picker has ruled out describe other values.
    const settled = [part.anyOf, part.oneOf]
      .filter((union) => union?.some((one) => parts.includes(one)))
      .flat();
    for (const other of inPlace(part)) if (!settled.includes(other)) all.add(other);
  }
  return (key) => {
    const isListed = parts.some((part) => part.properties?.has(key));
    const schemas = [...all].flatMap((part) => {
      const patterned = (part.patternProperties ?? []).filter(({ matcher }) => matcher(key, spend));
      const listed = parts.includes(part) ? undefined : part.properties?.get(key);
      const rest =
        isListed || listed || patterned.length > 0
          ? []
          : [part.additionalProperties, part.unevaluatedProperties];
      return [listed, ...patterned.map(({ schema }) => schema), ...rest];
    });
    return {
      ...(schemas.some((schema) => schema?.reachesMasked) && { masked: true }),
      ...(schemas.some((schema) => schema?.reachesSecret) && { secret: true }),
    };
  };
}
