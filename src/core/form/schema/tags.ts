import { canonical } from "../../json/compare.js";
import { flatten, type Choice, type Schema } from "./schema.js";

export interface Tags {
  key: string;
  cases: { branch: Schema; tags: Choice[] }[];
}

/** The first key for which each of two or more branches lists values, and no value is listed twice. */
export function findTagKey<Branch>(
  keys: Iterable<string>,
  branches: Branch[],
  tagsOf: (branch: Branch, key: string) => Choice[],
): string | undefined {
  if (branches.length < 2) return undefined;
  return [...keys].find((key) => {
    const seen = new Set<string>();
    return branches.every((branch) => {
      const tags = tagsOf(branch, key);
      return (
        tags.length > 0 && tags.every(({ value }) => seen.size < seen.add(canonical(value)).size)
      );
    });
  });
}

function listedValues(branch: Schema, key: string): Choice[] {
  const property = flatten(flatten([branch]).flatMap((part) => part.properties?.get(key) ?? []));
  const choices = property.find((part) => part.choices)?.choices ?? [];
  return choices.filter(({ value }) => value !== null);
}

/** A property whose listed values each rule out all branches of a union but one. */
export function findTags(branches: Schema[]): Tags | undefined {
  if (branches.some((branch) => branch.reachedFault)) return undefined;
  const objects = branches.filter((branch) =>
    flatten([branch]).every(({ types }) => types?.includes("object") ?? true),
  );
  const keys = flatten(objects.slice(0, 1)).flatMap((part) => [...(part.properties?.keys() ?? [])]);
  const key = findTagKey(keys, objects, listedValues);
  if (key === undefined) return undefined;
  return { key, cases: objects.map((branch) => ({ branch, tags: listedValues(branch, key) })) };
}
