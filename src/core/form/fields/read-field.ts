import { compareNumbers } from "../../json/number.js";
import type { Json } from "../../json/value.js";
import { flatten, present, restrictions, type Schema } from "../schema/schema.js";
import { isMomentKind } from "../typing/moment.js";
import { listAlternatives, MOST_ALTERNATIVES, type Alternative } from "./alternatives.js";
import { createCoverFinder } from "./cover.js";
import type { Field, ListShape, ObjectShape, Shape } from "./field.js";
import { readHints } from "./hints.js";
import { inferField } from "./inferred.js";
import { joinChoices, unionShape } from "./variants.js";

const LONG_TEXT_LIMIT = 500;

export interface FieldReader {
  /** The field for a value that must satisfy all of the schemas. */
  field(schemas: Schema[]): Field;
  object(parts: Schema[]): ObjectShape;
}

/** `spend` is told the work of matching key patterns, and may throw. */
export function createFieldReader(spend: (steps: number) => void): FieldReader {
  const known = new Map<string, Field>();

  function field(schemas: Schema[]): Field {
    const key = schemas.map(({ id }) => id).join();
    let result = known.get(key);
    if (result) return result;
    // Finding a union's tag reads its properties, and one of them may be this very union.
    known.set(key, inferField());
    known.set(key, (result = read(schemas)));
    return result;
  }

  function read(schemas: Schema[]): Field {
    const parts = flatten(schemas);
    const unsupported = (reason: string, hinted = parts): Field => ({
      ...readHints(hinted),
      kind: "unsupported",
      reason,
      schemas,
    });
    const fault = faultIn(parts);
    if (fault) return unsupported(fault);
    const found = listAlternatives(schemas);
    if (!found) return unsupported(`It has over ${MOST_ALTERNATIVES} variants.`);
    if (schemas.some((schema) => schema.reachedFault)) {
      const everyPart = [...new Set(found.flatMap((alternative) => alternative.parts))];
      const branchFault = faultIn(everyPart);
      if (branchFault) return unsupported(branchFault, everyPart);
    }

    const alternatives = joinChoices(found);
    const fields = alternatives.map((one): Field =>
      Object.assign(readHints(one.parts), shapeOf(one), { schemas }),
    );
    if (fields.length > 1)
      return { ...readHints(parts), ...unionShape(alternatives, fields), schemas };
    if (fields[0]) return fields[0];
    const allowsNull = parts.some(
      ({ types, choices }) =>
        types?.includes("null") || choices?.some(({ value }) => value === null),
    );
    if (!allowsNull) return unsupported("It allows no value.");
    return { ...readHints(parts), kind: "choice", choices: [{ value: null }], schemas };
  }

  function shapeOf({ type, choices, parts }: Alternative): Shape {
    if (choices) return { kind: "choice", choices };
    if (type === "object") return object(parts);
    if (type === "array") return list(parts);
    if (type === "string") return textShape(parts);
    if (type === "number" || type === "integer") {
      const floors = present(parts.flatMap((part) => [part.minimum, part.exclusiveMinimum]));
      const signed = floors.every((floor) => compareNumbers(floor, 0) < 0);
      return { kind: "number", integer: type === "integer", signed };
    }
    return { kind: type === "boolean" ? "boolean" : "json" };
  }

  /** `true` and `{}` say nothing, so such a member is drawn by the value that it has. */
  function member(schemas: Schema[], value: Json | undefined): Field {
    const saysNothing = schemas.every(
      ({ raw, fault, never }) => !fault && !never && Object.keys(raw).length === 0,
    );
    return saysNothing ? inferField(value) : field(schemas);
  }

  function object(parts: Schema[]): ObjectShape {
    const listed = new Map<string, Schema[]>();
    for (const part of parts) {
      for (const [key, schema] of part.properties ?? []) {
        listed.set(key, listed.get(key)?.concat(schema) ?? [schema]);
      }
    }
    const patterns = parts.flatMap((part) => part.patternProperties ?? []);
    const rest = present(parts.map((part) => part.additionalProperties));
    const isClosed = rest.some((schema) => schema.never);
    const isOpen = !isClosed && (rest.length > 0 || listed.size === 0);
    const matching = (key: string): Schema[] =>
      patterns.filter(({ matcher }) => matcher(key, spend)).map(({ schema }) => schema);

    const extra: ObjectShape["extra"] = (key, value) => {
      const schemas = matching(key);
      if (schemas.length > 0) return member(schemas, value);
      if (isOpen) return member(rest, value);
      return listed.size === 0 ? inferField(value) : undefined;
    };
    const [pattern] = patterns;
    const added = (key: string): Field =>
      isOpen || matching(key).length > 0 || !pattern
        ? (extra(key) as Field)
        : member([pattern.schema], undefined);
    const cover = createCoverFinder(parts, spend);
    const covered = (key: string, own: Field): Field => {
      const { masked = own.masked, secret = own.secret } = cover(key);
      return masked === own.masked && secret === own.secret ? own : { ...own, masked, secret };
    };
    const properties = new Map<string, () => Field>();
    for (const [key, schemas] of listed) {
      // `false` forbids a key; there is nothing to draw.
      if (!schemas.some((schema) => schema.never))
        properties.set(key, () => covered(key, field(schemas)));
    }
    return {
      kind: "object",
      properties,
      required: new Set(parts.flatMap((part) => part.required ?? [])),
      extra,
      cover,
      added: isOpen || pattern ? added : undefined,
    };
  }

  function list(parts: Schema[]): Shape {
    const items = present(parts.map((part) => part.items));
    const width = Math.max(0, ...parts.map((part) => part.prefixItems?.length ?? 0));
    const isOpen = !items.some((schema) => schema.never);
    const shape: ListShape = {
      kind: "list",
      prefix: Array.from({ length: width }, (_, at) => () => {
        return field(present(parts.map((part) => part.prefixItems?.[at] ?? part.items)));
      }),
      item: (value) => member(isOpen ? items : [], value),
      isOpen,
      minItems: Math.max(0, ...present(parts.map((part) => part.minItems))),
      maxItems: Math.min(...present(parts.map((part) => part.maxItems))),
    };
    const item = width === 0 ? shape.item() : undefined;
    const isPlainChoice = item?.kind === "choice" && !item.readOnly && !item.masked && !item.secret;
    return isPlainChoice ? { kind: "choices", choices: item.choices } : shape;
  }

  return { field, object };
}

function faultIn(parts: Schema[]): string | undefined {
  for (const part of parts) {
    if (!part.reachedFault) continue;
    const fault = part.fault ?? restrictions(part).find((one) => one.reachedFault)?.reachedFault;
    if (fault) return fault;
    const branches = flatten([...(part.anyOf ?? []), ...(part.oneOf ?? [])]);
    const branchFault = branches.find((branch) => branch.fault)?.fault;
    if (branchFault) return branchFault;
  }
  return undefined;
}

function textShape(parts: Schema[]): Shape {
  const format = parts.find((part) => part.format)?.format;
  if (isMomentKind(format)) return { kind: format };
  const multiline = parts.some(
    ({ raw, maxLength = 0 }) =>
      maxLength >= LONG_TEXT_LIMIT ||
      raw.contentMediaType != null ||
      [raw.format, raw["x-widget"]].includes("textarea"),
  );
  return { kind: "text", multiline };
}
