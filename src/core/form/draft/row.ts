import type { Json, Key } from "../../json/value.js";
import type { Issue } from "../rules/issue.js";
import type { Edit } from "./edits.js";
import type { Node } from "./node.js";

/** A value as it stands after the edits. A row keeps its identity while nothing in it changes. */
export interface Row {
  id: string;
  node: Node;
  /** What will be sent, hidden keys included; `undefined` is an absent key. */
  value: Json | undefined;
  /** The value as the rules see it: a `null` that only means "unset" is left out. */
  checked: Json | undefined;
  edit?: Edit;
  /** The value differs from the proposed one, or has text that is no value yet. */
  changed: boolean;
  /** The proposed row, when the change is to this value itself rather than to a member. */
  before?: Row;
  issue?: Issue;
  /** The visible members of an object or a list, or the one row of a union's variant. */
  children: Row[];
  /** Each child's key or index in `value`. */
  keys: Key[];
  /** Serial numbers of the last children: those that can be removed, and in a list moved. */
  order?: number[];
  /** The position of a union's variant, or -1 for none. */
  variant?: number;
  /** An absent object or list is closed until the person adds it. */
  isOpen?: boolean;
}

export function* walkRows(rows: Row[]): Generator<Row> {
  const waiting = [...rows].reverse();
  for (let row = waiting.pop(); row; row = waiting.pop()) {
    yield row;
    for (let at = row.children.length - 1; at >= 0; at--) waiting.push(row.children[at] as Row);
  }
}
