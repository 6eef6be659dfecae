// By the name that MCP's SDK uses. Under another, esbuild leaves it uninitialised if the SDK loads late.
import * as z from "zod/v4-mini";
import { readInstant } from "../form/typing/moment.js";
import { isObject, type Json, type JsonObject, type Key } from "../json/value.js";

export const PROPOSAL_TYPES = ["approval.required", "input.required", "link.required"] as const;
export const EFFECTS = ["execute", "draft", "maker-checker"] as const;
export const OFFERS = ["approve", "reject", "reason", "dismiss"] as const;

export type ProposalType = (typeof PROPOSAL_TYPES)[number];
export type Effect = (typeof EFFECTS)[number];
export type Offer = (typeof OFFERS)[number];

/** One thing that a person should read. */
export interface Entry {
  label: string;
  value?: Json;
  /** Its key in `arguments`. */
  name?: string | null;
  /** Today's value, for "500 → 800". */
  previous?: Json;
  /** A currency code or a word. */
  unit?: string | null;
  mask?: "last4" | null;
}

/** What a server sends. Any optional key may also be `null`. */
export interface Proposal {
  proposalType: ProposalType;
  approvalId: string;
  tool: string;
  arguments: JsonObject;
  fields?: Entry[];
  form?: JsonObject;
  hidden?: (string | Key[])[];
  risk?: string;
  effect?: Effect;
  title?: string;
  message?: string;
  source?: string;
  expiresAt?: string;
  /** What the card may offer. The default is approve, reject and reason. */
  offers?: Offer[];
  /** The address of a `link.required` proposal. */
  url?: string;
}

/** Java writes enums as `MAKER_CHECKER`; this reads them as `maker-checker`. */
export function looseWord(text: string): string {
  return text
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .replace(/[\s_]+/g, "-")
    .toLowerCase();
}

function looseEnum(words: readonly string[]): z.ZodMiniString<string> {
  return z.string().check(z.refine((text) => words.includes(looseWord(text))));
}

const text = z.string();
const name = z.string().check(z.regex(/\S/));
const anyJson = z.optional(z.unknown());

/** Checks in place: a copy made by zod would lose a key named `__proto__`. */
const jsonObjectShape = z.custom<JsonObject>(isObject);

export const entryShape = z.object({
  label: text,
  value: anyJson,
  name: z.nullish(text),
  previous: anyJson,
  unit: z.nullish(text),
  mask: z.nullish(looseEnum(["last4", "last-4"])),
});

/** A fault in one of these makes the proposal invalid. */
export const essentialShapes = {
  proposalType: z.enum(PROPOSAL_TYPES),
  approvalId: name,
  tool: name,
  arguments: jsonObjectShape,
  fields: z.nullish(z.array(entryShape)),
  hidden: z.nullish(
    z.array(z.union([text, z.array(z.union([text, z.int()])).check(z.minLength(1))])),
  ),
};

/** A fault in one of these is reported, and the key is then taken as absent. */
export const optionalShapes = {
  risk: text,
  effect: looseEnum(EFFECTS),
  title: text,
  message: text,
  source: text,
  expiresAt: z.string().check(z.refine((value) => readInstant(value) !== undefined)),
  offers: z.array(z.enum(OFFERS)),
  url: text,
};

export const EXPECTED: Record<keyof typeof essentialShapes | keyof typeof optionalShapes, string> =
  {
    proposalType: '"approval.required"',
    approvalId: "text that is not empty",
    tool: "text that is not empty",
    arguments: "an object",
    fields: 'a list of {label, value}, with text for "name" and "unit" and "last4" for "mask"',
    hidden: "a list of keys, or of paths written as lists",
    risk: "text",
    effect: `one of ${EFFECTS.join(", ")}`,
    title: "text",
    message: "text",
    source: "text",
    expiresAt: "an RFC 3339 date-time with an offset",
    offers: `a list of ${OFFERS.join(", ")}`,
    url: "an http or https address",
  };
