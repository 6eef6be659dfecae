import { createNode, type Node } from "../form/draft/node.js";
import { proposedRow } from "../form/draft/resolve.js";
import { review, type Sheet } from "../form/draft/review.js";
import { walkRows, type Row } from "../form/draft/row.js";
import { isGroup } from "../form/fields/field.js";
import { withoutHidden } from "../form/draft/hidden.js";
import { inferField } from "../form/fields/inferred.js";
import { diff, equal } from "../json/compare.js";
import { TooLargeError } from "../json/limits.js";
import { isUnsafeInteger } from "../json/number.js";
import { toSpelled } from "../json/spelling.js";
import { findPath, member, type Json, type JsonObject } from "../json/value.js";
import { replayArguments } from "./replay-arguments.js";

export interface Receipt {
  rows: Row[];
  /** Something that the card does not show differs from the proposal. */
  differsUnseen: boolean;
}

/** The rows for the arguments that were sent or that ran, with each change against the proposal. */
export function receiptFor(sheet: Sheet, final: JsonObject): Receipt {
  const values = toSpelled(final) as JsonObject;
  const rows = replayedRows(sheet, values).map((row) => {
    const [key] = row.node.origin;
    if (key === undefined) return row;
    const value = member(values, key);
    const replayed = row.node.locked ? member(sheet.original, key) : row.value;
    const isExact = equal(value, replayed) && !findPath(value ?? null, isUnsafeInteger);
    return isExact ? row : rowChangedByServer(sheet, row.node, value);
  });
  const shown = new Map(rows.map((row) => [row.node.origin[0], row]));
  const differsUnseen = diff(sheet.original, values).some(
    ({ path }) => !shown.get(path[0])?.changed,
  );
  return { rows, differsUnseen };
}

function replayedRows(sheet: Sheet, values: JsonObject): Row[] {
  try {
    // The rules have had their say, so the form is left out.
    return review({ ...sheet, form: undefined }, replayArguments(sheet, values)).rows;
  } catch (error) {
    if (error instanceof TooLargeError) return sheet.nodes.map(proposedRow);
    throw error;
  }
}

/** The server ran something that the card could not have sent, and the receipt must say what ran. */
function rowChangedByServer(sheet: Sheet, node: Node, value: Json | undefined): Row {
  const before = proposedRow(node);
  const proposed = member(sheet.original, node.origin[0] as string) ?? null;
  const visible = (one: Json | undefined): Json => withoutHidden(one ?? null, node.hidden);
  if (node.withheld || equal(visible(proposed), visible(value))) return before;
  // An entry that showed a name has no name for the new id, and a rounded id is no id.
  const showedName = !equal(visible(node.original), visible(proposed));
  const withheld = showedName || findPath(value ?? null, isUnsafeInteger) !== undefined;
  const { id, tree, origin, label, hidden, required, masked, secret, unit, hasEntry } = node;
  const place = { id, tree, origin, label, hidden, required, masked, secret, unit, hasEntry };
  const field = node.field.schemas.length > 0 && !node.fallback ? node.field : inferField(value);
  const final = createNode(field, value, { ...place, withheld, locked: true });
  const after = proposedRow(final);
  return !withheld && equal(shownValues(before), shownValues(after))
    ? before
    : { ...after, changed: true, before };
}

function shownValues(row: Row): Json {
  const leaves = [...walkRows([row])].filter(
    ({ node, value }) => !isGroup(node.field) && value !== undefined,
  );
  return leaves.map(({ node, value }) => [node.origin, value ?? null]);
}
