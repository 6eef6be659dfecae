import { validate, type Schema as LibrarySchema } from "@cfworker/json-schema";
import { LIMITS, TooLargeError } from "../../json/limits.js";
import type { Json } from "../../json/value.js";
import type { Schema } from "../schema/schema.js";
import { releaseTextRule } from "./formats.js";
import type { RuleIssue } from "./issue.js";
import { readErrors } from "./read-errors.js";
import { createStandIns } from "./stand-ins.js";
import { createTranslator, type RunHooks } from "./translate.js";

/** The work that one check may take, in pattern steps. */
const MOST_STEPS = 10_000_000;
/** Large arguments may follow many references, and small ones may not. */
const REFERENCES_PER_VALUE = 20;

const tooSlow = (): Error => new TooLargeError("Its rules take too long to check.");

/** Judges a text against a pattern that the kit cannot run. */
export type PatternCheck = (pattern: string, text: string) => boolean;

export interface Rules {
  /** Throws `TooLargeError` rather than freeze the page. */
  check(schema: Schema, value: Json, checkPattern?: PatternCheck): RuleIssue[];
  accepts(schemas: Schema[], value: Json): boolean;
  /** Counts other pattern work towards the same limit. */
  spend: (steps: number) => void;
}

export function createRules(schemas: Schema[]): Rules {
  let steps = 0;
  let references = 0;
  const hooks: RunHooks = {
    spend(count) {
      steps += count;
      if (steps > MOST_STEPS) throw tooSlow();
    },
    follow() {
      if (++references > LIMITS.expansion + REFERENCES_PER_VALUE * standIns.valueCount())
        throw tooSlow();
    },
    skipped: () => true,
  };
  const standIns = createStandIns(schemas, hooks.spend);
  const { translate, lookup } = createTranslator(standIns, hooks);

  function run(schema: Schema, value: Json, skipped: PatternCheck): RuleIssue[] {
    steps = references = 0;
    hooks.skipped = skipped;
    try {
      const root = translate(schema);
      const { errors } = validate(
        standIns.encode(value),
        root as LibrarySchema,
        undefined,
        lookup as Record<string, LibrarySchema>,
        false,
      );
      steps = 0;
      return readErrors(errors, { value, root, lookup, ignoresExtraKeys: schema.id === 0 });
    } catch (error) {
      // The library spreads its errors into calls, so a flood of them overflows the stack.
      if (!(error instanceof RangeError) || error instanceof TooLargeError) throw error;
      throw new TooLargeError("Its rules are too involved to check.");
    } finally {
      steps = 0;
      releaseTextRule();
    }
  }

  function check(schema: Schema, value: Json, checkPattern?: PatternCheck): RuleIssue[] {
    const issues = run(schema, value, checkPattern ?? (() => true));
    if (checkPattern || !schema.reachesSkipped || issues.length === 0) return issues;
    // Under `not` or `if`, assuming a match can itself cause a fault. Keep what holds either way.
    const name = ({ rule, path }: RuleIssue): string => JSON.stringify([rule, path]);
    const otherwise = new Set(run(schema, value, () => false).map(name));
    return issues.filter((issue) => otherwise.has(name(issue)));
  }

  return {
    check,
    spend: hooks.spend,
    accepts: (all, value) =>
      !(value === null && all.some(rulesOutNull)) &&
      all.every((schema) => check(schema, value).length === 0),
  };
}

/** Every choice asks whether it may be `null`, and its type mostly answers without a check. */
function rulesOutNull({ types, nullable, fault }: Schema): boolean {
  return types?.includes("null") === false && !nullable && !fault;
}
