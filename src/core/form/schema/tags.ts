import { canonical } from "../../json/compare.js";
import { flatten, type Choice, type Schema } from "./schema.js";

export interface Tags {
  key: string;
  cases: { branch: Schema; tags: Choice[] }[];
}

/** A property whose listed values each rule out all branches of a union but one. */
export function findTags(branches: Schema[]): Tags | undefined {
  const objects = branches
    .map((branch) => ({ branch, parts: flatten([branch]) }))
    .filter(({ parts }) => parts.every(({ types }) => types?.includes("object") ?? true));
  if (objects.length < 2 || branches.some((branch) => branch.reachedFault)) return undefined;
  for (const key of objects[0]?.parts.flatMap((part) => [...(part.properties?.keys() ?? [])]) ??
    []) {
    const cases = objects.map(({ branch, parts }) => {
      const property = flatten(parts.flatMap((part) => part.properties?.get(key) ?? []));
      const tags = property.find((part) => part.choices)?.choices ?? [];
      return { branch, tags: tags.filter(({ value }) => value !== null) };
    });
    const all = cases.flatMap(({ tags }) => tags.map(({ value }) => canonical(value)));
    if (cases.every(({ tags }) => tags.length > 0) && new Set(all).size === all.length) {
      return { key, cases };
    }
  }
  return undefined;
}
