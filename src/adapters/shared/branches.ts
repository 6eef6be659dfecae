import { createResolver } from "../../core/form/schema/references.js";
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";

const MOST_BRANCHES = 1000;

/** Reads the schema of a reply, to learn what that reply can carry. */
export interface ReplySchema {
  /** The alternatives of a subschema, through `$ref`, `oneOf` and `anyOf`. */
  branches(schema: Json | undefined): JsonObject[];
  /** A subschema for an object, with the definitions that it needs to stand alone. */
  lift(schema: Json | undefined): JsonObject | undefined;
}

export function readReplySchema(root: JsonObject): ReplySchema {
  const resolve = createResolver(root, false);

  function branches(schema: Json | undefined, seen = new Set<Json>()): JsonObject[] {
    if (!isObject(schema) || seen.has(schema) || seen.size > MOST_BRANCHES) return [];
    seen.add(schema);
    if (typeof schema.$ref === "string") return branches(resolve(schema, schema.$ref), seen);
    const options = schema.oneOf ?? schema.anyOf;
    if (!Array.isArray(options) || schema.properties) return [schema];
    return options.flatMap((option) => branches(option, seen));
  }

  return {
    branches: (schema) => branches(schema),
    lift(schema) {
      const found = branches(schema).filter(({ type }) => type !== "null");
      const own = found.length === 1 ? found[0] : schema;
      if (!isObject(own)) return undefined;
      const { $schema, $defs, definitions } = root;
      return {
        ...($schema && { $schema }),
        ...($defs && { $defs }),
        ...(definitions && { definitions }),
        ...own,
      } as JsonObject;
    },
  };
}

/** Whether a property's schema lets a value through, as far as `const` and `enum` say. */
export function admits(schema: Json | undefined, value: Json): boolean {
  if (!isObject(schema)) return schema === true;
  if (schema.const !== undefined) return schema.const === value;
  return !Array.isArray(schema.enum) || schema.enum.includes(value);
}
