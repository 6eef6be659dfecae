import {
  isContainer,
  isObject,
  member,
  valueAt,
  type Json,
  type JsonObject,
} from "../../json/value.js";

const ROOT_URI = "form://form/";
const DATA_KEYWORDS = new Set(["const", "enum", "default", "examples"]);
const SCHEMA_MAPS = new Set([
  "properties",
  "patternProperties",
  "dependentSchemas",
  "dependencies",
  "$defs",
  "definitions",
]);

interface Place {
  base: string;
  parent: JsonObject | undefined;
}

export type Resolver = (holder: JsonObject, reference: string) => Json | undefined;

/** Resolves references inside one form. Nothing is ever fetched. */
export function createResolver(root: JsonObject, ignoresRefSiblings: boolean): Resolver {
  const places = new Map<JsonObject, Place>();
  const named = new Map<string, JsonObject>([[ROOT_URI, root]]);
  const definers: JsonObject[] = [];

  function index(schema: Json, { base, parent }: Place): void {
    if (Array.isArray(schema)) for (const item of schema) index(item, { base, parent });
    if (!isObject(schema)) return;
    // Jackson's schema module names its schemas with draft 3's `id`.
    const id = ignoresRefSiblings && schema.$ref ? undefined : (schema.$id ?? schema.id);
    const uri = typeof id === "string" ? absolute(id, base) : undefined;
    if (uri) named.set(uri.replace(/#$/, ""), schema);
    const place = { base: uri?.split("#")[0] ?? base, parent: schema };
    places.set(schema, { base: place.base, parent });
    for (const anchor of [schema.$anchor, schema.$dynamicAnchor]) {
      if (typeof anchor === "string") named.set(`${place.base}#${anchor}`, schema);
    }
    if (schema.$defs ?? schema.definitions) definers.push(schema);
    for (const [keyword, value] of Object.entries(schema)) {
      if (!isContainer(value) || DATA_KEYWORDS.has(keyword)) continue;
      index(SCHEMA_MAPS.has(keyword) ? Object.values(value) : value, place);
    }
  }

  /** Spring AI nests `$defs` under a parameter while its references still point at the root. */
  function misplacedDefinition(holder: JsonObject, path: string[]): Json | undefined {
    if (path[0] !== "$defs" && path[0] !== "definitions") return undefined;
    for (let at: JsonObject | undefined = holder; at; at = places.get(at)?.parent) {
      const found = valueAt(at, path);
      if (found !== undefined) return found;
    }
    const owners = definers.filter((schema) => member(schema[path[0] as string], path[1] ?? ""));
    return owners.length === 1 ? valueAt(owners[0], path) : undefined;
  }

  return (holder, reference) => {
    if (places.size === 0) index(root, { base: ROOT_URI, parent: undefined });
    const uri = absolute(reference, places.get(holder)?.base ?? ROOT_URI);
    if (!uri) return undefined;
    const [resource = "", fragment = ""] = uri.split("#");
    if (!/^(?:\/|$)/.test(fragment)) return named.get(uri);
    const path = readPointer(fragment);
    const target = valueAt(named.get(resource), path);
    return target ?? (reference.startsWith("#") ? misplacedDefinition(holder, path) : undefined);
  };
}

function absolute(reference: string, base: string): string | undefined {
  if (reference.startsWith("#")) return base + reference;
  try {
    return new URL(reference, base).href;
  } catch {
    return undefined;
  }
}

/** The keys of a JSON Pointer, written as in a URI fragment. */
export function readPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((part) => percentDecode(part).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
