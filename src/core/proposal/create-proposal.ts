import { hiddenBelow, hidesAll, withoutHidden } from "../form/draft/hidden.js";
import { holdsCovered } from "../form/fields/cover.js";
import { fits } from "../form/fields/fit.js";
import { inferField } from "../form/fields/inferred.js";
import { propertyLabels } from "../form/fields/labels.js";
import { readForm, type Form } from "../form/form.js";
import { keyAsWords } from "../form/typing/words.js";
import { readJson } from "../json/read.js";
import { toPlain } from "../json/spelling.js";
import { isObject, member, typeOf } from "../json/value.js";
import type { Json, JsonObject, Path } from "../json/value.js";
import { titlesFor } from "./entries.js";
import { hiddenPaths } from "./sheet.js";
import type { Entry, Proposal } from "./wire.js";

export interface ProposalOptions extends Omit<
  Proposal,
  "proposalType" | "arguments" | "fields" | "form" | "expiresAt"
> {
  /** Default: `approval.required`. */
  proposalType?: Proposal["proposalType"];
  /** The whole call, as an object or as JSON text. */
  arguments: object | string;
  /** The tool's input schema, as an object or as JSON text. Default: inferred from the arguments. */
  schema?: object | string;
  /** The keys that may change. Default: all of them, or none once something is hidden. */
  editable?: string[];
  /** Labels by key, in place of the schema's titles. */
  labels?: Record<string, string>;
  /** Entries to put first, such as names looked up from ids. One with a `name` replaces the generated one. */
  fields?: Entry[];
  expiresAt?: string | Date;
}

/**
 * Builds a proposal from a tool's input schema. Everything that is not `hidden` is visible, at any
 * depth. Send the result with `writeJson`, which keeps long numbers exact.
 *
 * @throws If `arguments` or `schema` is not a JSON object, or is past a limit.
 */
export function createProposal(options: ProposalOptions): Proposal {
  const { arguments: call, schema, editable, labels, fields = [], ...envelope } = options;
  const values = readObject("arguments", call);
  const hidden = hiddenPaths(options);
  const changeable = editable ?? (hidden.length > 0 ? [] : undefined);
  const form: JsonObject = {
    ...describing(schema == null ? {} : readObject("schema", schema), values),
    "x-show-unlisted": true,
    ...(changeable && { "x-editable": changeable }),
  };
  const read = readForm(form, values);
  const named = new Set(fields.map(({ name }) => name));
  const generated = entriesFor(values, typeof read === "string" ? undefined : read, hidden, labels);
  const proposal = {
    ...envelope,
    proposalType: envelope.proposalType ?? "approval.required",
    arguments: values,
    fields: [...fields, ...generated.filter(({ name }) => !named.has(name))],
    form,
  };
  return toPlain(readJson(proposal)) as unknown as Proposal;
}

function readObject(name: string, input: unknown): JsonObject {
  let value: Json;
  try {
    value = readJson(input);
  } catch (error) {
    (error as Error).message = `createProposal cannot read "${name}". ${(error as Error).message}`;
    throw error;
  }
  if (isObject(value)) return value;
  throw new TypeError(`createProposal needs a JSON object for "${name}".`);
}

/** A schema that lists nothing is given a property for each argument, typed as the argument is. */
function describing(schema: JsonObject, values: JsonObject): JsonObject {
  const { properties, $ref, allOf, anyOf, oneOf } = schema;
  const listsNothing =
    properties == null || (isObject(properties) && Object.keys(properties).length === 0);
  if (!listsNothing || ($ref ?? allOf ?? anyOf ?? oneOf)) return { type: "object", ...schema };
  const rest = isObject(schema.additionalProperties) ? schema.additionalProperties : {};
  const inferred = Object.entries(values).map(([key, value]) => {
    return [key, Object.keys(rest).length > 0 || value === null ? rest : { type: typeOf(value) }];
  });
  return { ...schema, type: "object", properties: Object.fromEntries(inferred) as JsonObject };
}

function entriesFor(
  values: JsonObject,
  form: Form | undefined,
  hidden: Path[],
  labels: Record<string, string> = {},
): Entry[] {
  const titles = propertyLabels([...(form?.properties ?? [])]);
  return [...new Set([...titles.keys(), ...Object.keys(values)])].flatMap((name): Entry[] => {
    const value = member(values, name);
    const below = hiddenBelow(hidden, name);
    const custom = member(labels, name) as string | undefined;
    if (hidesAll(below) || (value === undefined && (!custom || !form?.required.has(name))))
      return [];
    const label = custom ?? titles.get(name) ?? keyAsWords(name);
    const field = form?.properties.get(name) ?? inferField(value);
    const shown = value === undefined ? value : titlesFor(field, withoutHidden(value, below));
    const hasCover = field.secret ?? (holdsCovered(field) && !field.masked);
    // An entry cannot carry a secret or a nested mask. Without a value, it defers to the form.
    if (shown === undefined || hasCover || (below.length > 0 && !fits(field, value ?? null)))
      return [{ label, name }];
    return [
      { label, name, value: shown, unit: field.unit, mask: field.masked ? "last4" : undefined },
    ];
  });
}
