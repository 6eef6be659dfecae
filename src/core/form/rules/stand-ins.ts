import { canonical } from "../../json/compare.js";
import { canonicalNumber, compareNumbers, isInteger, isMultipleOf } from "../../json/number.js";
import { findPath, isContainer, isNumber, mapMembers } from "../../json/value.js";
import type { Json, JsonNumber } from "../../json/value.js";
import { BOUNDS, present, type Schema } from "../schema/schema.js";

/** Room between two of the form's numbers for all the distinct numbers of a proposal. */
const GAP = 2 ** 24;

/**
 * The validator knows doubles only, so it is given stand-ins: small numbers that keep each
 * number's identity, its wholeness and its order against every number in the form.
 */
export interface StandIns {
  /** The value with a stand-in for each number. */
  encode(value: Json): Json;
  /** The stand-ins so far that are not multiples of the divisor. The list grows in place. */
  nonMultiples(divisor: JsonNumber): Json[];
  /** The encoded lists so far that hold an item twice. The library's own check is quadratic. */
  listsWithRepeats: Json[];
  /** How many values have been encoded so far. */
  valueCount(): number;
  /** The keys of all encoded objects so far. */
  keys: Set<string>;
}

const SILENT = { toJSON: () => "" };

/** The library writes a failed `enum` into its message, which for a long list is most of the cost. */
export function quietList(items: Json[] = []): Json[] {
  return Object.assign(items, SILENT);
}

export function createStandIns(schemas: Schema[], spend: (steps: number) => void): StandIns {
  const marks = numbersIn(schemas).sort(compareNumbers);
  const standIns = new Map<string, number>();
  const encoded = new WeakMap<object, Json>();
  const divisors = new Map<string, { divisor: JsonNumber; misses: Json[] }>();
  for (const divisor of present(schemas.map((schema) => schema.multipleOf))) {
    divisors.set(canonicalNumber(divisor), { divisor, misses: quietList() });
  }
  const checksRepeats = schemas.some((schema) => schema.uniqueItems);
  const checksKeys = schemas.some((schema) => schema.patternProperties);
  const listsWithRepeats = quietList();
  const keys = new Set<string>();
  let valueCount = 0;

  function standInFor(value: JsonNumber): number {
    const name = canonicalNumber(value);
    let standIn = standIns.get(name);
    if (standIn !== undefined) return standIn;
    spend(divisors.size * 20);
    const rank = countBelow(marks, value);
    const mark = marks[rank];
    const isMark = mark !== undefined && compareNumbers(mark, value) === 0;
    standIn = rank * GAP + (isMark ? GAP - 1 : standIns.size) + (isInteger(value) ? 0 : 0.5);
    standIns.set(name, standIn);
    for (const { divisor, misses } of divisors.values()) {
      if (!isMultipleOf(value, divisor)) misses.push(standIn);
    }
    return standIn;
  }

  function encode(value: Json): Json {
    valueCount++;
    if (isNumber(value)) return standInFor(value);
    if (!isContainer(value)) return value;
    let copy = encoded.get(value);
    if (copy) return copy;
    encoded.set(value, (copy = mapMembers(value, encode)));
    if (!Array.isArray(copy)) for (const key of checksKeys ? Object.keys(copy) : []) keys.add(key);
    else if (checksRepeats && new Set(copy.map(canonical)).size < copy.length) {
      listsWithRepeats.push(copy);
    }
    return copy;
  }

  return {
    encode,
    nonMultiples: (divisor) => divisors.get(canonicalNumber(divisor))?.misses ?? [],
    listsWithRepeats,
    valueCount: () => valueCount,
    keys,
  };
}

function numbersIn(schemas: Schema[]): JsonNumber[] {
  const numbers: JsonNumber[] = [];
  const collect = (value: Json | undefined): boolean => {
    if (isNumber(value)) numbers.push(value);
    return false;
  };
  for (const schema of schemas) {
    for (const bound of BOUNDS) collect(schema[bound]);
    for (const { value } of schema.choices ?? []) findPath(value, collect);
  }
  return numbers;
}

function countBelow(sorted: JsonNumber[], value: JsonNumber): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareNumbers(sorted[middle] as JsonNumber, value) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
