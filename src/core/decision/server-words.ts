import { placeIssues, type PlacedIssue, type Review } from "../form/draft/review.js";
import { walkRows, type Row } from "../form/draft/row.js";
import { isGroup } from "../form/fields/field.js";
import { concealsValues } from "../form/fields/fit.js";
import { equal } from "../json/compare.js";
import { valueAt, type JsonObject } from "../json/value.js";
import { blankOut, leavesOf } from "../proposal/giveaways.js";
import type { FieldError, ReadOutcome } from "./outcome.js";

function coveredValues(rows: Row[]): string[] {
  const covered = [...walkRows(rows)].filter(({ node }) => node.masked || node.secret);
  return covered.flatMap(({ node, value }) => leavesOf([node.original ?? null, value ?? null]));
}

/** Masks hold in the server's own message too. */
export function withMasks(outcome: ReadOutcome | undefined, rows: Row[]): ReadOutcome | undefined {
  if (!outcome?.message) return outcome;
  const covered = coveredValues(rows);
  return { ...outcome, message: blankOut(outcome.message, covered, covered) };
}

/** Adds the server's errors to the rows. Each stays until the value that it is about changes. */
export function withFieldErrors(review: Review, errors: FieldError[], refused: JsonObject): Review {
  const inSight = new Set<string>();
  const covered = coveredValues(review.rows);
  for (const { node, value } of walkRows(review.rows)) {
    const isCovered = node.masked || node.secret || node.withheld || concealsValues(node.field);
    if (!isCovered && !isGroup(node.field)) for (const leaf of leavesOf(value)) inSight.add(leaf);
  }
  const unseen = leavesOf(review.arguments).filter((leaf) => !inSight.has(leaf));
  const issues = errors.flatMap(({ path, message }): PlacedIssue[] => {
    const value = valueAt(review.arguments, path);
    if (!equal(value, valueAt(refused, path))) return [];
    // Servers quote the rejected value, and it may be one that the card must not show.
    const subjects = covered.concat(path.length > 0 ? leavesOf(value) : []);
    return [{ code: "server", path, message: blankOut(message, unseen, subjects) }];
  });
  return placeIssues(review, issues);
}
