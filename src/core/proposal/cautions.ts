import { walkRows, type Row } from "../form/draft/row.js";
import type { Field } from "../form/fields/field.js";
import { proposedRow } from "../form/draft/resolve.js";
import { isDisguised } from "../form/typing/disguise.js";
import { findPath, isObject, type Json } from "../json/value.js";
import type { Envelope } from "./envelope.js";

export interface Cautions {
  /** Some shown text has direction overrides, zero-width or control characters. */
  disguised: boolean;
  /** Some value is masked, or cannot be shown. */
  concealed: boolean;
}

const cautionsByRow = new WeakMap<Row, Cautions>();
const disguisedByField = new WeakMap<Field, boolean>();

/** What a person should know before trusting their eyes. */
export function findCautions(envelope: Envelope, rows: Row[]): Cautions {
  const { title, message, source, riskWord } = envelope;
  const found = rows.map(rowCautions);
  return {
    disguised:
      [title, message, source, riskWord].some(isDisguised) || found.some((one) => one.disguised),
    concealed: found.some((one) => one.concealed),
  };
}

function rowCautions(top: Row): Cautions {
  let cautions = cautionsByRow.get(top);
  if (cautions) return cautions;
  cautionsByRow.set(top, (cautions = { disguised: false, concealed: false }));
  const { previous } = top.node;
  for (const { node, value, isOpen, children, keys } of walkRows(
    previous ? [top, proposedRow(previous)] : [top],
  )) {
    const isShownWhole = !node.withheld && !isOpen && children.length === 0;
    cautions.concealed ||= value != null && Boolean(node.masked || node.secret || node.withheld);
    cautions.disguised ||=
      [node.label, node.unit].some(isDisguised) ||
      keys.some(isDisguised) ||
      hasDisguisedText(node.field) ||
      (isShownWhole && value !== undefined && holdsDisguise(value));
  }
  return cautions;
}

function holdsDisguise(value: Json): boolean {
  const test = (one: Json): boolean =>
    isDisguised(one) || (isObject(one) && Object.keys(one).some(isDisguised));
  return findPath(value, test) !== undefined;
}

function hasDisguisedText(field: Field): boolean {
  let disguised = disguisedByField.get(field);
  if (disguised === undefined) {
    const options =
      "choices" in field ? field.choices : field.kind === "union" ? field.variants : [];
    const texts = options.map((one) => one.title ?? ("value" in one ? one.value : undefined));
    disguisedByField.set(
      field,
      (disguised = isDisguised(field.description) || texts.some(isDisguised)),
    );
  }
  return disguised;
}
