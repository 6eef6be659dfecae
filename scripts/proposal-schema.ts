import * as z from "zod/v4-mini";
import { LIMITS } from "../src/core/json/limits.js";
import { EFFECTS, entryShape, essentialShapes, optionalShapes } from "../src/core/proposal/wire.js";

type Schema = z.core.JSONSchema.JSONSchema;
type Notes<Shapes> = Record<keyof Shapes, Schema>;

/** Each word, and its spelling as a Java enum. */
function spellings(words: readonly string[]): string[] {
  return [...words, ...words.map((word) => word.toUpperCase().replaceAll("-", "_"))];
}

// What zod cannot export: descriptions, and the rules that are functions.
const ENTRY_NOTES: Notes<typeof entryShape.shape> = {
  label: { description: "What the row is called." },
  value: { description: "What the person reads: the argument, or the title of its choice." },
  name: { description: "The row's key in `arguments`." },
  previous: { description: "Today's value, shown as `500 → 800`." },
  unit: { description: "A currency code or a word." },
  mask: {
    description: "Shows only the last four characters, and makes the row read-only.",
    enum: [...spellings(["last4", "last-4"]), null],
  },
};

const NOTES: Notes<typeof essentialShapes & typeof optionalShapes> & { form: Schema } = {
  proposalType: { description: "An approval, a question, or a link to open." },
  approvalId: { description: "The server's id for this request. The decision carries it back." },
  tool: { description: "The name of the tool that would run." },
  arguments: { description: "The whole call, internal ids included.", type: "object" },
  fields: { description: "What a person should read, in order.", maxItems: LIMITS.rows },
  hidden: {
    description: 'Keys, or paths as arrays ("*" for any item), that are never shown or edited.',
  },
  form: {
    description: "A JSON Schema (2020-12 or draft 7) for the arguments that a person may edit.",
    type: ["object", "null"],
  },
  risk: {
    description: "In any letter case. Another word is treated as high. Absent means unrated.",
    examples: ["low", "medium", "high", "critical"],
  },
  effect: {
    description: "What approving does: runs the call, saves a draft, or asks a second person.",
    enum: [...spellings(EFFECTS), null],
    default: "execute",
  },
  title: { description: "The heading. Default: the tool's name as words." },
  message: { description: "An explanation, as plain text." },
  source: { description: "Who is asking." },
  expiresAt: { description: "The deadline: RFC 3339, with an offset.", format: "date-time" },
  offers: { description: "What the card may offer. Default: approve, reject and reason." },
  url: { description: "The http or https address of a `link.required` proposal." },
};

function annotate({ properties = {} }: Schema, notes: Record<string, Schema>): void {
  for (const [key, note] of Object.entries(notes)) {
    const { anyOf, ...own } = (properties[key] ?? {}) as Schema;
    // Code generators read `type: [..., "null"]` better than a union with null.
    const [shape] = (anyOf ?? []) as Schema[];
    const nullable = shape && { ...shape, type: [shape.type, "null"] };
    properties[key] = { description: note.description, ...own, ...nullable, ...note } as Schema;
  }
}

/** The wire format as a JSON Schema, from the zod shapes that `parseProposal` checks. */
export function proposalSchema(): Schema {
  const optional = Object.entries(optionalShapes).map(([key, shape]) => [key, z.nullish(shape)]);
  const shape = z.object({ ...essentialShapes, ...Object.fromEntries(optional) });
  const { $schema, ...schema } = z.toJSONSchema(shape, { io: "input", unrepresentable: "any" });
  annotate(schema, NOTES);
  annotate((schema.properties!.fields as Schema).items as Schema, ENTRY_NOTES);
  const link = { const: "link.required" };
  const address: Schema = { type: "string", pattern: "^[Hh][Tt][Tt][Pp][Ss]?://\\S" };
  return {
    $schema,
    title: "Proposal",
    description:
      "What a server sends to an approval card. Optional keys may be null, and unknown keys are ignored. Whether `form`, `fields` and `arguments` agree is beyond a schema: `approval-card-kit check` tests that.",
    ...schema,
    if: { properties: { proposalType: link } },
    then: { properties: { url: address }, required: ["url"] },
  };
}
