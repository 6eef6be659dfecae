import { placeIssues, type PlacedIssue, type Review } from "../form/draft/review.js";
import { walkRows } from "../form/draft/row.js";
import { isGroup } from "../form/fields/field.js";
import { concealsValues } from "../form/fields/fit.js";
import { equal } from "../json/compare.js";
import { valueAt, type JsonObject } from "../json/value.js";
import { blankOut, leavesOf } from "../proposal/giveaways.js";
import type { FieldError } from "./outcome.js";

/** Adds the server's errors to the rows. Each stays until the value that it is about changes. */
export function withFieldErrors(review: Review, errors: FieldError[], refused: JsonObject): Review {
  const inSight = new Set<string>();
  const covered: string[] = [];
  for (const { node, value } of walkRows(review.rows)) {
    if (node.masked || node.secret) covered.push(...leavesOf(value));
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
