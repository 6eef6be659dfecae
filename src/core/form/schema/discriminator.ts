import { isObject, member, valueAt, type Json, type JsonObject } from "../../json/value.js";
import type { Resolver } from "./references.js";

/** OpenAPI names each branch's tag beside the union. This writes it into a branch that lacks it. */
export function withOwnTag(branch: Json, union: JsonObject, resolve: Resolver): Json {
  const key = member(union.discriminator, "propertyName");
  if (typeof key !== "string" || !isObject(branch) || typeof branch.$ref !== "string")
    return branch;
  const own = valueAt(resolve(branch, branch.$ref), ["properties", key]);
  if (member(own, "const") !== undefined || member(own, "enum") !== undefined) return branch;
  const name = branch.$ref.slice(branch.$ref.lastIndexOf("/") + 1);
  const mapping = member(union.discriminator, "mapping");
  const mapped = Object.entries(isObject(mapping) ? mapping : {})
    .filter(([, target]) => target === branch.$ref || target === name)
    .map(([tag]) => tag);
  return { allOf: [branch], properties: { [key]: { enum: mapped.length > 0 ? mapped : [name] } } };
}
