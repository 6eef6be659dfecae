import { placeIssues, type PlacedIssue, type Review } from "../form/draft/review.js";
import { walkRows } from "../form/draft/row.js";
import { equal } from "../json/compare.js";
import { valueAt, type JsonObject } from "../json/value.js";
import { givesAway } from "../proposal/entries.js";
import type { FieldError } from "./outcome.js";

/** Adds the server's errors to the rows. Each stays until the value that it is about changes. */
export function withFieldErrors(review: Review, errors: FieldError[], refused: JsonObject): Review {
  const inSight = new Set<unknown>();
  for (const { node, value } of walkRows(review.rows)) {
    if (!node.masked && !node.secret && !node.withheld) inSight.add(value);
  }
  const issues = errors.flatMap(({ path, message }): PlacedIssue[] => {
    const value = valueAt(review.arguments, path);
    if (!equal(value, valueAt(refused, path))) return [];
    // Servers quote the rejected value, and it may be one that the card must not show.
    const isUnsafe = path.length > 0 && !inSight.has(value) && givesAway(message, value);
    return [isUnsafe ? { code: "notAllowed", path } : { code: "server", path, message }];
  });
  return placeIssues(review, issues);
}
