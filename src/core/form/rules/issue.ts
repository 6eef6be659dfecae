import type { JsonNumber, Path } from "../../json/value.js";
import type { BOUNDS, COUNTS } from "../schema/schema.js";

export type IssueCode =
  | (typeof BOUNDS)[number]
  | Exclude<(typeof COUNTS)[number], "minContains" | "maxContains">
  | "multipleOf"
  | "required"
  | "type"
  | "integer"
  | "pattern"
  | "format"
  | "uniqueItems"
  | "contains"
  /** The value is not one that the schema lists or permits. */
  | "notAllowed"
  /** The value cannot stand together with the others. */
  | "conflict"
  | "number"
  | "numberAmbiguous"
  | "dateIncomplete"
  | "json"
  | "keyEmpty"
  | "keyTaken"
  | "keyInvalid"
  | "tooComplex"
  | "server";

/** What is wrong with a value. The card turns the code into the person's language. */
export interface Issue {
  code: IssueCode;
  /** The schema's bound, for codes that have one. */
  limit?: JsonNumber;
  format?: string;
  /** The server's own words, for `server`. */
  message?: string;
}

export interface RuleIssue extends Issue {
  path: Path;
  /** Names the broken rule, so that an old fault can be told from a new one. */
  rule: string;
}
