import { put, type Json } from "../../json/value.js";
import { BOUNDS, COUNTS, KEYED_SUBSCHEMAS, LISTED_SUBSCHEMAS } from "../schema/schema.js";
import { SINGLE_SUBSCHEMAS, type Choice, type KeyPattern, type Schema } from "../schema/schema.js";
import { findTags } from "../schema/tags.js";
import { formatCheck, textRule } from "./formats.js";
import type { IssueCode } from "./issue.js";
import { quietList, type StandIns } from "./stand-ins.js";

/** A schema as the validator takes it, with a way back to ours. */
export interface Translated {
  [keyword: string]: unknown;
  source: Schema;
  /** Set on helper subschemas, whose own keyword would name the wrong fault. */
  code?: IssueCode;
}

export interface Translator {
  translate: (schema: Schema) => Translated;
  /** Where the validator finds each `$ref`. */
  lookup: Record<string, Translated>;
}

export interface RunHooks {
  spend: (steps: number) => void;
  /** Counts a `$ref` that the validator follows. */
  follow: () => void;
  /** The verdict for a pattern that cannot be run here. */
  skipped: (pattern: string, text: string) => boolean;
}

export function createTranslator(standIns: StandIns, hooks: RunHooks): Translator {
  const done = new Map<Schema, Translated>();
  const lookup: Record<string, Translated> = {};

  function translate(schema: Schema): Translated {
    let result = done.get(schema);
    if (result) return result;
    result = { source: schema };
    if (schema.never) result = { source: schema, not: {}, code: "notAllowed" };
    else if (!schema.fault || schema.id === 0) {
      addValueRules(schema, result);
      if (!schema.isLeaf) addSubschemas(schema, result);
    }
    if (schema.nullable) result = { source: schema, if: { type: "null" }, else: result };
    done.set(schema, result);
    return result;
  }

  function listed(choices: Choice[]): Json[] {
    return quietList(choices.map(({ value }) => standIns.encode(value)));
  }

  function addValueRules(source: Schema, target: Translated): void {
    const { types, choices, required, multipleOf, pattern, matcher } = source;
    if (types) target.type = types;
    if (required) target.required = required;
    if (choices) target.enum = listed(choices);
    for (const keyword of COUNTS) if (keyword in source) target[keyword] = source[keyword];
    for (const keyword of BOUNDS) {
      const bound = source[keyword];
      if (bound !== undefined) target[keyword] = standIns.encode(bound);
    }

    const helpers: Translated[] = [];
    const add = (code: IssueCode, rule: object): void => {
      helpers.push(Object.assign(rule, { source, code }) as Translated);
    };
    if (multipleOf) add("multipleOf", { not: { enum: standIns.nonMultiples(multipleOf) } });
    if (source.uniqueItems) add("uniqueItems", { not: { enum: standIns.listsWithRepeats } });
    const check = source.format === undefined ? undefined : formatCheck(source.format);
    if (check) add("format", textRule(check));
    if (pattern !== undefined) {
      add(
        "pattern",
        textRule((text) => matcher?.(text, hooks.spend) ?? hooks.skipped(pattern, text)),
      );
    }
    if (helpers.length > 0) target.allOf = helpers;
  }

  function addSubschemas(source: Schema, target: Translated): void {
    for (const keyword of SINGLE_SUBSCHEMAS) {
      const child = source[keyword];
      // A condition that is only partly readable would give wrong verdicts both ways.
      const isUnreadable = child?.reachedFault && (keyword === "not" || keyword === "if");
      if (child && !isUnreadable) target[keyword] = translate(child);
    }
    for (const keyword of LISTED_SUBSCHEMAS) {
      const children = source[keyword]?.map(translate);
      if (children) target[keyword] = children.concat((target[keyword] as Translated[]) ?? []);
    }
    for (const keyword of ["anyOf", "oneOf"] as const) followTags(source, keyword, target);
    for (const keyword of KEYED_SUBSCHEMAS) {
      if (!source[keyword]) continue;
      const children: Record<string, Translated> = {};
      for (const [key, child] of source[keyword]) put(children, key, translate(child));
      target[keyword] = children;
    }
    if (source.patternProperties) addKeyPatterns(source.patternProperties, target);
    if (source.ref) target.$ref = register(source.ref);
  }

  /** The library tries every branch in full, which doubles the work at each level of nesting. */
  function followTags(source: Schema, keyword: "anyOf" | "oneOf", target: Translated): void {
    const found = source[keyword] && findTags(source[keyword]);
    if (!found) return;
    const { key, cases } = found;
    const hasTag = (tags: Choice[]): object => ({
      type: "object",
      required: [key],
      properties: { [key]: { enum: listed(tags) } },
    });
    const otherwise = { source, [keyword]: target[keyword] };
    delete target[keyword];
    target.allOf = [
      ...((target.allOf as Translated[] | undefined) ?? []),
      ...cases.map(({ branch, tags }) => ({ source, if: hasTag(tags), then: translate(branch) })),
      { source, if: hasTag(cases.flatMap(({ tags }) => tags)), else: otherwise },
    ];
  }

  function register(schema: Schema): string {
    const name = `#${schema.id}`;
    const get = (): Translated => {
      hooks.follow();
      return translate(schema);
    };
    if (!(name in lookup)) Object.defineProperty(lookup, name, { get });
    return name;
  }

  /** The library would run key patterns natively, so it is given the matching keys instead. */
  function addKeyPatterns(patterns: KeyPattern[], target: Translated): void {
    let keyCount = -1;
    let rules: Record<string, Translated> = {};
    const get = (): Record<string, Translated> => {
      if (keyCount === standIns.keys.size) return rules;
      rules = {};
      for (const [at, { matcher, schema }] of patterns.entries()) {
        const keys = [...standIns.keys].filter((key) => matcher(key, hooks.spend));
        const literals = keys.map((key) => key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
        // The first branch matches nothing: it keeps two patterns with the same keys apart.
        rules[`^(?:${[`[]${at}`, ...literals].join("|")})$`] = translate(schema);
      }
      keyCount = standIns.keys.size;
      return rules;
    };
    Object.defineProperty(target, "patternProperties", { get });
  }

  return { translate, lookup };
}
