export interface ChatProps {
  messages: { id: string; role: "user" | "assistant"; content: string }[];
  /** The tokens of the answer to the next message. */
  reply: AsyncIterable<string>;
}

export const times = <Item>(length: number, make: (at: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));

export function proposalText(values: object, form: object, id = 0) {
  const ids = { proposalType: "approval.required", approvalId: `ap-${id}`, tool: "updateRecord" };
  return JSON.stringify({
    ...ids,
    risk: "low",
    arguments: values,
    form: { type: "object", ...form },
  });
}

/** The first field's value is as long as it may be, so one more character is an error. */
export const FULL_TEXT = "x".repeat(23);

const KINDS: [schema: object, value: unknown][] = [
  [{ type: "string", maxLength: FULL_TEXT.length }, FULL_TEXT],
  [{ type: "number", minimum: 0, maximum: 1e6 }, 1500.5],
  [{ type: "string", enum: ["basic", "silver", "gold", "platinum"] }, "gold"],
  [{ type: "boolean" }, true],
  [{ type: "string", format: "email" }, "desk@example.com"],
  [{ type: "integer", minimum: 1 }, 12],
  [{ type: "string", format: "date" }, "2027-03-01"],
  [{ type: "string", pattern: "^[A-Z]{2}-\\d+$" }, "KR-204"],
];

/** A flat form of mixed kinds. Each id has keys of its own, so no two share a schema. */
export function flatProposal(fields: number, id = 0) {
  const keys = times(fields, (at) => `field${at}of${id}`);
  const entries = (pick: (kind: (typeof KINDS)[number], at: number) => unknown) =>
    Object.fromEntries(keys.map((key, at) => [key, pick(KINDS[at % KINDS.length]!, at)]));
  const properties = entries(([schema], at) => ({ ...schema, title: `Field ${at}` }));
  return proposalText(
    entries(([, value]) => value),
    { properties, required: keys.slice(0, 3) },
    id,
  );
}

/** As a bank's server would send it: entries in Korean, with money and masks. */
export function koreanProposal(entries: number) {
  const fields = times(entries, (at) =>
    at % 2
      ? { name: `card${at}`, label: `카드 번호 ${at}`, value: "4571736012345678", mask: "last4" }
      : { name: `limit${at}`, label: `한도 ${at}`, value: 5e6, previous: 3e6, unit: "KRW" },
  );
  const byName = (pick: (value: unknown) => unknown) =>
    Object.fromEntries(fields.map(({ name, value }) => [name, pick(value)]));
  const form = { properties: byName((value) => ({ type: typeof value })) };
  const proposal = JSON.parse(
    proposalText(
      byName((value) => value),
      form,
    ),
  );
  return JSON.stringify({ ...proposal, title: "한도 변경", fields });
}

export function history(count: number): ChatProps["messages"] {
  return times(count, (at) =>
    at % 2 === 0
      ? { id: `m${at}`, role: "user", content: `What is the limit on card ${at}?` }
      : {
          id: `m${at}`,
          role: "assistant",
          content: `Card **${at}** has:\n\n- a daily limit of \`500\`\n- no holds`,
        },
  );
}

const text = { type: "string" };

export function choicesProposal(count: number) {
  const oneOf = times(count, (at) => ({ const: `br-${at}`, title: `Branch ${at}` }));
  return proposalText(
    { note: "n", branch: "br-7" },
    { properties: { note: text, branch: { oneOf } } },
  );
}

export const payees = (count: number, name = "Payee") =>
  times(count, (at) => ({ id: `p-${at}`, name: `${name} ${at}`, amount: at + 0.5 }));

export const payeesForm = {
  properties: {
    payees: {
      type: "array",
      uniqueItems: true,
      items: {
        type: "object",
        properties: { name: text, amount: { minimum: 0 } },
        required: ["name"],
      },
    },
  },
};

export const listProposal = (count: number) => proposalText({ payees: payees(count) }, payeesForm);

/** A filter expression: a recursive union of four variants, nested `depth` times. */
export function unionProposal(depth: number) {
  const self = { $ref: "#/$defs/Filter" };
  const variant = (op: string, properties: object) => ({
    type: "object",
    properties: { op: { const: op }, ...properties },
    required: Object.keys(properties),
  });

  const anyOf = [
    variant("and", { left: self, right: self }),
    variant("or", { left: self, other: self }),
    variant("not", { inner: self }),
    variant("is", { value: text }),
  ];
  const leaf = { op: "is", value: "x" };
  const filter = times(depth, Number).reduce<object>(
    (left) => ({ op: "or", left, other: leaf }),
    leaf,
  );
  return proposalText({ filter }, { properties: { filter: self }, $defs: { Filter: { anyOf } } });
}

export const longTextProposal = (length: number) =>
  proposalText(
    { title: "t", body: "Lorem ipsum dolor sit amet, sed do elit.\n".repeat(length / 41) },
    { properties: { title: text, body: text } },
  );

/** Markdown with paragraphs, lists, tables and code, cut into tokens of 50 characters. */
export function replyTokens(length: number) {
  const part =
    "## Part\n\nThe **limit** is `500`, see [the policy](https://example.com).\n\n- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\ncode\n```\n\n";
  return part.repeat(length / part.length).match(/[^]{1,50}/g)!;
}
