import { hidesAll } from "../form/draft/hidden.js";
import { createNode, type Node, type Tree } from "../form/draft/node.js";
import { proposedRow } from "../form/draft/resolve.js";
import type { Sheet } from "../form/draft/review.js";
import { propertyLabels } from "../form/fields/labels.js";
import { readForm, type Form } from "../form/form.js";
import { isObject, member, type Json, type Path } from "../json/value.js";
import { InvalidProposal, type Diagnostic } from "./diagnostic.js";
import { contradicts, entryKeys, foldLabel } from "./entries.js";
import { entryNode } from "./entry-node.js";
import { placeFor, type Layout } from "./layout.js";
import type { Entry, Proposal } from "./wire.js";

export function hiddenPaths({ hidden }: Pick<Proposal, "hidden">): Path[] {
  return (hidden ?? []).map((path) => (typeof path === "string" ? [path] : path));
}

/** Decides what is shown: the entries in order, then the properties that they do not cover. */
export function readSheet(proposal: Proposal, diagnostics: Diagnostic[]): Sheet {
  const form = usableForm(proposal, diagnostics);
  const entries = proposal.fields ?? [];
  const hidden = hiddenPaths(proposal);
  const keys = entryKeys(entries, form?.properties ?? new Map(), hidden);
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
    size: { rows: 0, nodes: 0 },
  };
  const isMismatched = missing.length > 0;
  const layout: Layout = { proposal, form, tree, hidden, isMismatched };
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

function propertyNodes(layout: Layout, claims: Map<unknown, Entry[]>): Node[] {
  const properties = [...(layout.form?.properties ?? [])];
  const labels = propertyLabels(properties);
  const masks = layout.proposal.fields?.filter(({ mask }) => mask != null) ?? [];
  const maskedLabels = new Set(masks.map(({ label }) => foldLabel(label)));
  return properties.flatMap(([key, field]) => {
    const place = placeFor(layout, key);
    const value = member(layout.proposal.arguments, key);
    const hasNothingToShow =
      value === undefined && (place.locked || field.readOnly || field.masked);
    if (claims.has(key) || hidesAll(place.hidden) || hasNothingToShow) return [];
    place.label = labels.get(key) ?? "";
    // An entry can miss its property and still bear its label. Its mask was meant for this value.
    place.masked = masks.length > 0 && maskedLabels.has(foldLabel(place.label));
    return createNode(field, value, place);
  });
}
