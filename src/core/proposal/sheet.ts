import { memberId } from "../form/draft/edits.js";
import { hiddenBelow, hidesAll } from "../form/draft/hidden.js";
import { createNode, type Fallback, type Node, type Place, type Tree } from "../form/draft/node.js";
import { proposedRow } from "../form/draft/resolve.js";
import type { Sheet } from "../form/draft/review.js";
import { fits } from "../form/fields/fit.js";
import { inferField } from "../form/fields/inferred.js";
import { propertyLabels } from "../form/fields/labels.js";
import { readForm, type Form } from "../form/form.js";
import { keyAsWords } from "../form/typing/words.js";
import { isObject, member, type Json, type Path } from "../json/value.js";
import { InvalidProposal, type Diagnostic } from "./diagnostic.js";
import { contradicts, entryKeys, givesAway, showsValue } from "./entries.js";
import type { Entry, Proposal } from "./wire.js";

const ENTRY_MISMATCH: Fallback = {
  code: "value-mismatch",
  reason: "Its entry shows neither the value nor the title of its choice.",
};

interface Layout {
  proposal: Proposal;
  form: Form | undefined;
  tree: Tree;
  hidden: Path[];
  /** The form describes another call, so it lends its labels and masks but no control. */
  isMismatched: boolean;
}

export function hiddenPaths({ hidden }: Pick<Proposal, "hidden">): Path[] {
  return (hidden ?? []).map((path) => (typeof path === "string" ? [path] : path));
}

/** Decides what is shown: the entries in order, then the properties that they do not cover. */
export function readSheet(proposal: Proposal, diagnostics: Diagnostic[]): Sheet {
  const form = usableForm(proposal, diagnostics);
  const entries = proposal.fields ?? [];
  const keys = entryKeys(entries, form?.properties ?? new Map());
  const claims = new Map<string | undefined, Entry[]>();
  for (const [at, entry] of entries.entries()) {
    const key = keys[at];
    if (key === undefined) continue;
    claims.set(key, [...(claims.get(key) ?? []).slice(0, 1), entry]);
    if (contradicts(entry.value, member(proposal.arguments, key))) {
      const message = `Entry ${at + 1} of "fields" differs from the argument that it stands for.`;
      throw new InvalidProposal("proposal-invalid", ["fields", at, "value"], message);
    }
  }

  const missing = form ? missingProperties(proposal, form, claims) : [];
  for (const key of missing) {
    const message = `The form needs "${key}", which is not among the arguments.`;
    diagnostics.push({ code: "form-mismatch", path: ["form", "properties", key], message });
  }
  const tree: Tree = {
    rules: form?.rules,
    showsUnlisted: form?.showsUnlisted ?? false,
    hasMasks: form?.hasMasks,
    size: { rows: 0, nodes: 0 },
  };
  const isMismatched = missing.length > 0;
  const layout: Layout = { proposal, form, tree, hidden: hiddenPaths(proposal), isMismatched };
  const nodes = entries.flatMap((entry, at) => {
    return entryNode(layout, entry, at, keys[at], claims.get(keys[at]) ?? []) ?? [];
  });
  const rest = isMismatched && entries.length > 0 ? [] : propertyNodes(layout, claims);
  const sheet: Sheet = { original: proposal.arguments, nodes: nodes.concat(rest) };
  // Reading every row now is what enforces the limit on rows.
  for (const node of sheet.nodes) proposedRow(node);
  tree.size = undefined;
  if (sheet.nodes.some((node) => !node.locked)) sheet.form = form;
  return sheet;
}

function usableForm(proposal: Proposal, diagnostics: Diagnostic[]): Form | undefined {
  const raw = proposal.form as Json | undefined;
  if (raw == null || (isObject(raw) && Object.keys(raw).length === 0)) return undefined;
  const form = readForm(raw, proposal.arguments);
  if (typeof form !== "string") return form;
  diagnostics.push({ code: "form-invalid", path: ["form"], message: form });
  return undefined;
}

function missingProperties(
  proposal: Proposal,
  form: Form,
  claims: Map<unknown, Entry[]>,
): string[] {
  // A question's required answers are the very thing that is still missing.
  const isQuestion = proposal.proposalType === "input.required";
  return [...form.properties.keys()].filter((key) => {
    const isExpected =
      (form.required.has(key) && !isQuestion) ||
      claims.get(key)?.some(({ value }) => value != null);
    return isExpected && !Object.hasOwn(proposal.arguments, key);
  });
}

function placeFor({ form, tree, hidden, isMismatched }: Layout, key: string): Place {
  return {
    id: memberId("f", key),
    tree,
    origin: [key],
    hidden: hiddenBelow(hidden, key),
    required: form?.required.has(key) ?? false,
    locked: isMismatched || form?.editable?.has(key) === false,
  };
}

function propertyNodes(layout: Layout, claims: Map<unknown, Entry[]>): Node[] {
  const properties = [...(layout.form?.properties ?? [])];
  const labels = propertyLabels(properties);
  return properties.flatMap(([key, field]) => {
    const place = placeFor(layout, key);
    const value = member(layout.proposal.arguments, key);
    const hasNothingToShow =
      value === undefined && (place.locked || field.readOnly || field.masked);
    if (claims.has(key) || hidesAll(place.hidden) || hasNothingToShow) return [];
    return createNode(field, value, { ...place, label: labels.get(key) });
  });
}

function entryNode(
  layout: Layout,
  entry: Entry,
  at: number,
  key: string | undefined,
  rivals: Entry[],
): Node | undefined {
  const field = key === undefined ? undefined : layout.form?.properties.get(key);
  const value = key === undefined ? undefined : member(layout.proposal.arguments, key);
  const shown = entry.value ?? undefined;
  const unnamed: Place = { id: "", tree: layout.tree, origin: [], hidden: [], required: false };
  const place: Place = {
    ...(key === undefined ? unnamed : placeFor(layout, key)),
    hasEntry: true,
    label: entry.label.trim() || keyAsWords(key ?? ""),
    unit: entry.unit?.trim() || field?.unit,
    masked: entry.mask != null || field?.masked || rivals.some(({ mask }) => mask != null),
    secret: field?.secret,
  };
  const display = (
    content: Json | undefined,
    extra?: Partial<Place>,
    as = inferField(content),
  ): Node => createNode(as, content, { ...place, id: memberId("e", at), locked: true, ...extra });

  // A name that the server looked up for a hidden id is not the id.
  if (hidesAll(place.hidden)) {
    return shown === undefined || givesAway(shown, value)
      ? undefined
      : display(shown, { hidden: [] });
  }
  let node: Node;
  if (!field) {
    const isAtOdds =
      key !== undefined && (shown === undefined ? value != null : value === undefined);
    const fallback = isAtOdds && !layout.isMismatched ? ENTRY_MISMATCH : undefined;
    node = display(shown, { fallback, withheld: isAtOdds && shown === undefined });
  } else {
    const agrees =
      shown === undefined || (value !== undefined && showsValue(shown, value, field, place.hidden));
    const isReadOnly = place.locked || place.masked || field.readOnly;
    // With two entries for one value, an edit would leave the other one stale.
    const isSole = rivals.length === 1;
    node = createNode(
      field,
      value,
      isSole ? place : { ...place, id: memberId("e", at), locked: true },
    );
    const fallback =
      node.fallback ?? (isReadOnly || (agrees && isSole) ? undefined : ENTRY_MISMATCH);
    if (shown !== undefined && (fallback || !agrees)) node = display(shown, { fallback });
    else node.fallback = fallback;
  }
  if (entry.previous != null) {
    const as = field && fits(field, entry.previous) ? field : undefined;
    node.previous = display(entry.previous, { id: memberId("p", at) }, as);
  }
  return node;
}
