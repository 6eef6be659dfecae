import { diff, type Change } from "../../json/compare.js";
import { TooLargeError } from "../../json/limits.js";
import type { JsonObject, Key, Path } from "../../json/value.js";
import type { Form } from "../form.js";
import type { Issue, RuleIssue } from "../rules/issue.js";
import type { PatternCheck } from "../rules/rules.js";
import { isEditable } from "./abilities.js";
import { touchedIds, type Edits } from "./edits.js";
import type { Node } from "./node.js";
import { assemble, checkedObject, proposedRow, resolve } from "./resolve.js";
import { walkRows, type Row } from "./row.js";

/** The proposed arguments and the nodes that show them. */
export interface Sheet {
  original: JsonObject;
  nodes: Node[];
  /** Absent when nothing can be edited. */
  form?: Form;
  /** The rules that the proposal broke before any edit. */
  proposedIssues?: RuleIssue[];
}

export interface PlacedIssue extends Issue {
  path: Path;
}

/** Where things stand after the edits. The card and `verifyDecision` both go by this. */
export interface Review {
  rows: Row[];
  arguments: JsonObject;
  /** Issues that belong to no row. */
  looseIssues: Issue[];
  /** Everything that blocks approval. */
  errors: PlacedIssue[];
}

export function review(sheet: Sheet, edits: Edits, checkPattern?: PatternCheck): Review {
  const draft = { edits, touched: touchedIds(edits) };
  const rows = sheet.nodes.map((node) => resolve(node, draft));
  const changed = rows.filter((row) => row.changed);
  const values = changed.map((row) => row.value);
  const value =
    changed.length > 0 ? assemble(sheet.original, changed.map(keyOf), values) : sheet.original;
  const typingErrors = changed.flatMap((row) => ownIssues(row, [keyOf(row)]));
  const result: Review = { rows, arguments: value, looseIssues: [], errors: typingErrors };
  if (!sheet.form) return result;

  let issues: RuleIssue[];
  try {
    const isAsProposed = changed.length === 0 && !checkPattern;
    issues = isAsProposed ? proposedIssues(sheet) : check(sheet, value, rows, checkPattern);
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    const issue: PlacedIssue = { code: "tooComplex", path: [] };
    return { ...result, looseIssues: [issue], errors: [...typingErrors, issue] };
  }
  const blocking = fixable(sheet, rows, issues);
  return { ...placeIssues(result, blocking), errors: [...typingErrors, ...blocking] };
}

function keyOf({ node }: Row): Key {
  return node.origin[0] as Key;
}

function ownIssues(row: Row, path: Path): PlacedIssue[] {
  if (!row.changed) return [];
  const below = row.children.flatMap((child, at) =>
    ownIssues(child, path.concat(row.keys[at] ?? [])),
  );
  return row.issue ? [{ ...row.issue, path }, ...below] : below;
}

function check(
  sheet: Sheet,
  value: JsonObject,
  rows: Row[],
  checkPattern?: PatternCheck,
): RuleIssue[] {
  const open = rows.filter((row) => !row.node.locked);
  const checked = checkedObject(value, open.map(keyOf), open);
  return sheet.form?.rules.check(sheet.form.root, checked, checkPattern) ?? [];
}

/** Throws `TooLargeError` where the rules cannot be checked in time. */
export function proposedIssues(sheet: Sheet): RuleIssue[] {
  return (sheet.proposedIssues ??= check(sheet, sheet.original, sheet.nodes.map(proposedRow)));
}

type Finder = (path: Path) => { chain: Row[]; isExact: boolean };

/** Finds the rows from the top down to a path, and whether the last one holds that very value. */
function rowFinder(rows: Row[]): Finder {
  const top = new Map(rows.map((row) => [keyOf(row), row]));
  const positions = new Map<Row, Map<string, number>>();
  const childOf = (row: Row, key: Key): Row | undefined => {
    if (!positions.has(row)) positions.set(row, new Map(row.keys.map((one, at) => [`${one}`, at])));
    return row.children[positions.get(row)?.get(`${key}`) ?? -1];
  };
  return (path) => {
    const chain: Row[] = [];
    let row = path.length > 0 ? top.get(`${path[0]}`) : undefined;
    for (let depth = 1; row;) {
      chain.push(row);
      const variant = row.node.field.kind === "union" ? row.children[0] : undefined;
      if (!variant && (depth === path.length || !row.isOpen)) return { chain, isExact: true };
      row = variant ?? childOf(row, path[depth++] as Key);
    }
    return { chain, isExact: false };
  };
}

/**
 * The issues that the person can fix: those on a value they can edit, and those that their edits
 * caused elsewhere. What was already wrong out of their reach is the server's business.
 */
function fixable(sheet: Sheet, rows: Row[], issues: RuleIssue[]): PlacedIssue[] {
  if (issues.length === 0) return [];
  const find = rowFinder(rows);
  const name = ({ rule, path }: RuleIssue): string =>
    JSON.stringify([rule, path.map((key) => (typeof key === "number" ? 0 : key))]);
  const inherited = new Map<string, number>();
  for (const issue of proposedIssues(sheet)) {
    inherited.set(name(issue), (inherited.get(name(issue)) ?? 0) + 1);
  }

  const blocking: PlacedIssue[] = [];
  const outOfReach: RuleIssue[] = [];
  const shownRules = new Set<string>();
  for (const issue of issues) {
    const { chain, isExact } = find(issue.path);
    const row = chain.at(-1);
    if (row && isExact && isEditable(row)) {
      blocking.push(
        issue.code === "type" && row.value === null ? { ...issue, code: "required" } : issue,
      );
      shownRules.add(issue.rule);
    } else outOfReach.push(issue);
  }
  for (const issue of outOfReach) {
    const left = inherited.get(name(issue)) ?? 0;
    inherited.set(name(issue), left - 1);
    // The limit of a hidden value's rule could give the value away.
    if (left <= 0 && !shownRules.has(issue.rule))
      blocking.push({ code: "conflict", path: issue.path });
  }
  return blocking;
}

/** Puts each issue on its row, or on the nearest one above it, or among the loose ones. */
export function placeIssues(base: Review, issues: PlacedIssue[]): Review {
  if (issues.length === 0) return base;
  const find = rowFinder(base.rows);
  const placed = new Map<Row, Issue | undefined>();
  const looseIssues = [...base.looseIssues];
  for (const issue of issues) {
    const { chain } = find(issue.path);
    for (const row of chain) placed.set(row, placed.get(row));
    const row = chain.at(-1);
    if (row) placed.set(row, placed.get(row) ?? issue);
    else if (!looseIssues.some((one) => one.code === issue.code && one.message === issue.message)) {
      looseIssues.push(issue);
    }
  }
  const mark = (row: Row): Row =>
    placed.has(row)
      ? { ...row, issue: row.issue ?? placed.get(row), children: row.children.map(mark) }
      : row;
  return { ...base, rows: base.rows.map(mark), looseIssues };
}

/** A list whose items were added, removed or moved is one change. */
export function listChanges(sheet: Sheet, { rows, arguments: value }: Review): Change[] {
  const whole = new WeakSet<object>();
  for (const row of walkRows(rows.filter((one) => one.changed))) {
    if (row.before && Array.isArray(row.value)) whole.add(row.value);
  }
  return diff(sheet.original, value, whole);
}
