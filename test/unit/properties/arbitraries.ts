import fc from "fast-check";

/** `RUNS=20000 SEED=7 npm test` searches harder, or elsewhere. */
export function runs(inCi: number) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? inCi) };
}

/** Every value that must never be shown has this in it. */
export const SECRET = "zzsecret";

export interface Sample {
  schema: any;
  value: any;
  /** Paths, from this value down, for the proposal's `hidden`. */
  hidden: (string | number)[][];
}

const KEYS = ["a", "b", "name", "a.b", "items[0]", "constructor", "0", "금액", "it's", "type"];
const key = fc.constantFrom(...KEYS);

function leaf(schema: object, ...values: unknown[]): fc.Arbitrary<Sample> {
  return fc.constantFrom(...values).map((value) => ({ schema, value, hidden: [] }));
}

const titled = [
  { const: `${SECRET}-1`, title: "First" },
  { const: `${SECRET}-2`, title: "Second" },
];

const leaves = fc.oneof(
  leaf({ type: "string" }, "", "text", " padded ", "two\r\nlines", "\u202eevil"),
  leaf({ type: "string", minLength: 2, maxLength: 5 }, "abc", "ab"),
  leaf({ type: "string", pattern: "^[a-z]+$" }, "abc"),
  leaf({ type: "string", format: "email" }, "a@example.com"),
  leaf({ type: "string", format: "date" }, "2027-01-05"),
  leaf({ type: "string", format: "date-time" }, "2027-01-05T09:00:00.123+09:00"),
  leaf({ type: "integer", minimum: 0, maximum: 100 }, 0, 7, 100),
  leaf({ type: "number", multipleOf: 0.25 }, -1.5, 0, 1e3),
  leaf({ type: "boolean" }, true, false),
  leaf({ enum: ["x", "y", 3] }, "x", 3),
  leaf({ const: "fixed" }, "fixed"),
  leaf({ oneOf: titled }, `${SECRET}-1`),
  leaf({ type: "array", items: { anyOf: titled }, uniqueItems: true }, [], [`${SECRET}-2`]),
  leaf({ type: ["string", "null"] }, null, "text"),
  leaf({ type: ["string", "integer"] }, 1, "1"),
  leaf({ type: "string", readOnly: true }, "kept"),
  leaf({ type: "string", "x-mask": "last4" }, `${SECRET}1234`),
  leaf({ description: "Anything" }, 1, "text", { deep: [1, null] }),
  leaf({ type: "object" }, {}, { free: 1, form: ["x"] }),
);

const presence = fc.constantFrom("required", "required", "optional", "absent", "hidden");

export function objectOf(member: fc.Arbitrary<Sample>): fc.Arbitrary<Sample> {
  const members = fc.uniqueArray(fc.tuple(key, member, presence), {
    selector: ([name]) => name,
    minLength: 1,
    maxLength: 4,
  });
  const rule = fc.constantFrom("none", "none", "unlisted", "dependent", "exclusive");
  return fc.tuple(members, rule).map(([list, extra]) => {
    const schema: any = { type: "object", properties: {}, required: [] };
    const sample: Sample = { schema, value: {}, hidden: [] };
    for (const [name, one, how] of list) {
      schema.properties[name] = how === "hidden" ? { type: "string" } : one.schema;
      if (how === "required") schema.required.push(name);
      if (how !== "absent") sample.value[name] = how === "hidden" ? SECRET : one.value;
      sample.hidden.push(...(how === "hidden" ? [[]] : one.hidden).map((path) => [name, ...path]));
    }
    const names = list.map(([name]) => name);
    if (extra === "unlisted") sample.value.internalId = SECRET;
    if (extra === "dependent") schema.dependentRequired = { [names[0]!]: names.slice(1, 2) };
    if (extra === "exclusive" && names.length > 2) schema.not = { required: names.slice(-2) };
    return sample;
  });
}

const { sample } = fc.letrec<{ sample: Sample }>((tie) => {
  const inner = tie("sample");
  const under = (step: string | number, { hidden }: Sample) => hidden.map((p) => [step, ...p]);
  const tagged = (tag: string, { schema }: Sample) => ({
    ...schema,
    properties: { kind: { const: tag }, ...schema.properties },
    required: ["kind", ...schema.required],
  });
  return {
    sample: fc.oneof(
      { maxDepth: 3, depthSize: "medium" },
      leaves,
      objectOf(inner),
      fc.tuple(inner, fc.nat(3), fc.boolean()).map(([item, length, isBounded]) => ({
        schema: {
          type: "array",
          items: item.schema,
          ...(isBounded && { minItems: 1, maxItems: 3 }),
        },
        value: Array.from({ length }, () => item.value),
        hidden: under("*", item),
      })),
      fc.tuple(inner, inner).map(([first, second]) => ({
        schema: { type: "array", prefixItems: [first.schema, second.schema], items: false },
        value: [first.value, second.value],
        hidden: [...under(0, first), ...under(1, second)],
      })),
      fc.tuple(inner, fc.uniqueArray(key, { maxLength: 2 })).map(([item, names]) => ({
        schema: { type: "object", additionalProperties: item.schema },
        value: Object.fromEntries(names.map((name) => [name, item.value])),
        hidden: under("*", item),
      })),
      fc.tuple(objectOf(inner), objectOf(inner)).map(([one, other]) => ({
        schema: { oneOf: [tagged("one", one), tagged("other", other)] },
        value: { kind: "one", ...one.value },
        hidden: one.hidden,
      })),
      fc
        .tuple(inner, fc.oneof(leaves, leaf({ type: "null" }, null)))
        // A value that breaks its own variant is rightly shown whole by one that takes anything.
        .filter(
          ([one, { schema }]) =>
            !JSON.stringify(one.schema).includes('"not"') || (schema.type ?? "object") !== "object",
        )
        .map(([one, other]) => ({ ...one, schema: { anyOf: [one.schema, other.schema] } })),
    ),
  };
});

/** Proposals whose arguments fit their form, with hidden values at any depth. */
export const soundProposal = objectOf(sample).map(({ schema, value, hidden }) => ({
  proposalType: "approval.required",
  approvalId: "ap-1",
  tool: "generated",
  message: "A generated call.",
  arguments: value,
  form: schema,
  hidden,
}));

const KEYWORDS = ["type", "properties", "items", "enum", "$ref", "oneOf", "allOf", "required"]
  .concat("pattern", "minimum", "const", "__proto__", "not", "additionalProperties", "format")
  .concat("label", "value", "name", "mask", "fields", "risk", "expiresAt", "prefixItems");
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom("#", "#/properties/a", "object", "array", "(", null, [], {}, false),
);

/** Replaces, adds or removes values anywhere in a JSON value. */
export function mutated(source: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  const step = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...KEYWORDS), fc.option(junk));
  return fc.tuple(source, fc.array(step, { minLength: 1, maxLength: 4 })).map(([value, steps]) => {
    const root = JSON.parse(JSON.stringify(value));
    for (const [where, which, keyword, replacement] of steps) {
      const containers = [root];
      for (const one of containers) {
        containers.push(...Object.values(one).filter((item) => item && typeof item === "object"));
      }
      const target = containers[where % containers.length];
      const names = [...Object.keys(target), ...(Array.isArray(target) ? ["0"] : [keyword])];
      const name = names[which % names.length]!;
      const property = { enumerable: true, configurable: true, writable: true };
      if (replacement === null && which % 2) delete target[name];
      else
        Object.defineProperty(target, name, { ...property, value: structuredClone(replacement) });
    }
    return JSON.parse(JSON.stringify(root));
  });
}
