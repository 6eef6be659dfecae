import { isEditable } from "../core/form/draft/abilities.js";
import { hiddenBelow, hidesAll } from "../core/form/draft/hidden.js";
import type { Node } from "../core/form/draft/node.js";
import { review, type Sheet } from "../core/form/draft/review.js";
import type { Row } from "../core/form/draft/row.js";
import { isContainer, isObject, member, type Json, type Path } from "../core/json/value.js";
import { isFolded } from "../core/proposal/parse-proposal.js";

/** What the card does with one row or argument. It never holds a value. */
export interface RowReport {
  access: "editable" | "display-only" | "hidden";
  /** Keys into `arguments`, with `*` for the items of a list. Absent for an entry with no `name`. */
  path?: Path;
  label?: string;
  /** Why it is not editable, where to find it, or which rule its value breaks. */
  note?: string;
}

/** Lists every row, and every argument that has none, so that a forgotten field is seen. */
export function inventory(sheet: Sheet, hidden: Path[]): RowReport[] {
  const { original } = sheet;
  // The items of a list mostly fare alike, and are then listed once.
  const reports = new Map<string, RowReport>();
  const add = (report: RowReport): void => void reports.set(JSON.stringify(report), report);

  function addUnshown(value: Json | undefined, shown: Path, path: Path, below: Path[]): void {
    if (!isContainer(value)) return;
    const keys = new Set(shown.map(String));
    for (const key of Object.keys(value).filter((one) => !keys.has(one))) {
      const omission = path.length > 0 ? "its schema does not list it" : "no row names it";
      const note = hidesAll(hiddenBelow(below, key)) ? 'listed in "hidden"' : omission;
      add({ access: "hidden", path: [...path, isObject(value) ? key : "*"], note });
    }
  }

  function addRow(row: Row, value: Json | undefined, path: Path, below: Path[]): void {
    const { node, children, keys } = row;
    const [variant] = children;
    if (node.field.kind === "union" && variant)
      return addRow({ ...variant, issue: variant.issue ?? row.issue }, value, path, below);
    if (children.length === 0 || row.issue) add(describe(row, path));
    for (const [at, child] of children.entries()) {
      const key = keys[at] ?? at;
      const step = node.field.kind === "list" && at >= node.field.prefix.length ? "*" : key;
      addRow(child, member(value, key), [...path, step], hiddenBelow(below, key));
    }
    if (row.isOpen && !node.withheld) addUnshown(value, keys, path, below);
  }

  const shown: Path = [];
  for (const row of review(sheet, {}).rows) {
    const { node } = row;
    const [key] = node.origin;
    const below = key === undefined ? [] : hiddenBelow(hidden, key);
    if (key === undefined || hidesAll(below)) {
      const note = key === undefined ? "tied to no argument" : "stands for a hidden argument";
      add({ access: "display-only", label: node.label, note });
    } else {
      shown.push(key);
      addRow(row, member(original, key), [key], below);
    }
  }
  addUnshown(original, shown, [], hidden);
  return [...reports.values()];
}

function describe(row: Row, path: Path): RowReport {
  const { node } = row;
  let labelled = node;
  while (labelled.label === undefined && labelled.parent) labelled = labelled.parent;
  const place = { path, label: labelled.label };
  if (isEditable(row)) {
    const usual = isFolded(node) ? "optional, folded" : node.secret ? "secret" : undefined;
    const note = row.issue ? `opens with an error: ${row.issue.code}` : usual;
    return { access: "editable", ...place, note };
  }
  if (node.withheld) return { access: "hidden", ...place, note: "cannot be shown" };
  return { access: "display-only", ...place, note: whyReadOnly(row) };
}

function whyReadOnly({ node }: Row): string {
  for (let one: Node | undefined = node; one; one = one.parent) {
    if (one.fallback) return one.fallback.code;
  }
  if (node.masked) return "masked";
  if (node.constant !== undefined) return "has one allowed value";
  return node.field.schemas.length > 0 ? "read-only" : "not editable through the form";
}
