const MB = 1024 * 1024;

export const call = (values: string, more = '"message":"m"') =>
  `{"proposalType":"approval.required","approvalId":"ap-1","tool":"t",${more},"arguments":${values}}`;
export const list = (length: number, item: (at: number) => string) =>
  Array.from({ length }, (_, at) => item(at)).join();
export const withForm = (values: string, properties: string, more = "") =>
  call(values, `"form":{"properties":${properties}${more}}`);

/** Each definition refers twice to the next, so `levels` of them expand to 2^levels. */
function doubling(levels: number) {
  const next = (at: number) => `{"$ref":"#/$defs/d${at + 1}"}`;
  const definitions = list(levels, (at) => `"d${at}":{"allOf":[${next(at)},${next(at)}]}`);
  const defs = `,"$defs":{${definitions},"d${levels}":{"type":"string"}}`;
  return withForm('{"a":"x"}', `{"a":${next(-1)}}`, defs);
}

function untaggedUnions(depth: number) {
  const branch = (key: string) =>
    `{"properties":{"next":{"$ref":"#/properties/a"}},"required":["${key}"]}`;
  return withForm(
    `{"a":${'{"x":1,"next":'.repeat(depth)}{"x":1}${"}".repeat(depth)}}`,
    `{"a":{"anyOf":[${branch("x")},${branch("y")}]}}`,
  );
}

interface Limit {
  make: (size: number) => string;
  /** The card works at this size. */
  within: number;
  /** And refuses these: the first just past the limit, the last as far past as it can be. */
  past: number[];
  code?: string;
}

export const LIMIT_CASES: Record<string, Limit> = {
  bytes: {
    make: (size) => withForm(`{"a":"${"x".repeat(size)}"}`, '{"a":{"type":"string"}}'),
    within: 8 * MB - 200,
    past: [8 * MB, 40 * MB],
  },
  "bytes of Korean": {
    make: (size) => call(`{"a":"${"한".repeat(size)}"}`),
    within: 2_790_000,
    past: [2_800_000],
  },
  depth: {
    make: (size) =>
      withForm(`{"a":${"[".repeat(size)}1${"]".repeat(size)}}`, '{"a":{"type":"array"}}'),
    within: 62,
    past: [63, 4e6],
  },
  entries: {
    make: (size) => call("{}", `"fields":[${list(size, (at) => `{"label":"a","value":${at}}`)}]`),
    within: 5000,
    past: [5001, 199_000, 270_000],
  },
  properties: {
    make: (size) => withForm("{}", `{${list(size, (at) => `"p${at}":{"type":"string"}`)}}`),
    within: 5000,
    past: [5001, 49_000, 280_000],
  },
  "list items": {
    make: (size) =>
      withForm(`{"a":[${list(size, () => "1")}]}`, '{"a":{"items":{"type":"integer"}}}'),
    within: 5000,
    past: [5001, 4e6],
  },
  "empty groups": {
    make: (size) =>
      withForm(`{"a":[${list(size, () => "{}")}]}`, '{"a":{"items":{"type":"object"}}}'),
    within: 4000,
    past: [50_001, 199_000, 2.7e6],
  },
  records: {
    make: (size) =>
      withForm(
        `{"a":[${list(size, (at) => `{"name":"Payee ${at}","amount":${at}.50}`)}]}`,
        '{"a":{"type":"array"}}',
      ),
    within: 2500,
    past: [2501, 25_000, 50_000, 180_000],
  },
  "lists of lists": {
    make: (size) =>
      withForm(
        `{"a":[${list(size, () => `[${list(size, () => "1")}]`)}]}`,
        '{"a":{"type":"array"}}',
      ),
    within: 70,
    past: [71, 2000],
  },
  "map entries": {
    make: (size) =>
      withForm(`{"a":{${list(size, (at) => `"k${at}":1`)}}}`, '{"a":{"type":"object"}}'),
    within: 5000,
    past: [5001, 50_000],
  },
  "maps of maps": {
    make(size) {
      const map = (value: string) => `{${list(size, (at) => `"k${at}":${value}`)}}`;
      return withForm(`{"a":${map(map("1"))}}`, '{"a":{"type":"object"}}');
    },
    within: 70,
    past: [71, 900],
  },
  "keys in one object": {
    make: (size) => call(`{"a":{${list(size, (at) => `"k${at}":1`)}}}`),
    within: 50_000,
    past: [50_001, 700_000],
  },
  "exact numbers": {
    make: (size) => call(`{"a":[${list(size, () => "1.0")}]}`),
    within: 200_000,
    past: [200_001, 2e6],
  },
  digits: { make: (size) => call(`{"a":${"7".repeat(size)}}`), within: 1000, past: [1001, 8e6] },
  "$ref expansion": { make: doubling, within: 11, past: [12, 60], code: "field-unsupported" },
  "rule checking": { make: untaggedUnions, within: 8, past: [20, 60] },
};
