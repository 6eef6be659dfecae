import { parseProposal, verifyDecision } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { call, LIMIT_CASES, list, withForm } from "../../support/oversize.js";

describe.each(Object.entries(LIMIT_CASES))("the limit on %s", (_, { make, within, past, code }) => {
  test("lets through what is just within it", () => {
    const text = make(within);
    expect(parseProposal(text).diagnostics).toEqual([]);
    const values = text.slice(text.lastIndexOf('"arguments":'));
    const decision = `{"approvalId":"ap-1","tool":"t","action":"approve",${values}`;
    expect(verifyDecision(text, decision).ok).toBe(true);
  });

  test.each(past)("refuses %i", (size) => {
    expect(parseProposal(make(size)).diagnostics).toMatchObject([{ code: code ?? "too-large" }]);
  });
});

test.each([
  ["hidden", '"message":"m","hidden":["a"]'],
  ["in a JSON box", '"form":{"properties":{"a":{"title":"A"}}}'],
])("a list of more items than a card has places, %s, is read whole", (_, more) => {
  const { diagnostics, sheet } = parseProposal(call(`{"a":[${list(90_000, String)}]}`, more));
  expect(diagnostics).toEqual([]);
  expect((sheet.original.a as number[]).at(-1)).toBe(89_999);
});

describe("a long list that makes few rows is read whole", () => {
  const codes = `[${list(30_000, (at) => `"code, [${at}]"`)}]`;
  const entry = `"fields":[{"label":"A","name":"a","value":${codes}}]`;
  test.each([
    ["hidden", call(`{"a":${codes}}`, '"message":"m","hidden":["a"]')],
    ["in a JSON box", withForm(`{"a":${codes}}`, '{"a":{"title":"A"}}')],
    [
      "in a JSON box, with its entry",
      call(`{"a":${codes}}`, `${entry},"form":{"properties":{"a":{"title":"A"}}}`),
    ],
    [
      "summed up by a later entry",
      call(
        `{"a":${codes},"b":[${list(6000, String)}]}`,
        `${entry.slice(0, -1)},{"label":"B","name":"b","value":"6,000 payees"}],
        "form":{"x-editable":["a"],"properties":{"a":{"title":"A"},"b":{"type":"array"}}}`,
      ),
    ],
    [
      "in a variant that its last item picks",
      withForm(
        `{"a":${codes.replace(/"[^"]*"\]$/, "7]")}}`,
        '{"a":{"anyOf":[{"type":"array","items":{"type":"string"}},{"title":"A"}]}}',
      ),
    ],
    ["as ticked choices", withForm(`{"a":${codes}}`, `{"a":{"items":{"enum":${codes}}}}`)],
  ])("%s", (_, text) => {
    const { diagnostics, sheet } = parseProposal(text);
    expect(diagnostics).toEqual([]);
    expect(sheet.original.a).toHaveLength(30_000);
  });
});

test("a proposal with far too many rows can still be rejected", () => {
  const text = LIMIT_CASES.records!.make(100_000);
  expect(parseProposal(text)).toMatchObject({ mode: "invalid", approvalId: "ap-1", tool: "t" });
});

test("plain floats and a harmless repeated key count towards no limit", () => {
  const floats = call(`{"a":[${list(210_000, () => "37.1234567")}]}`);
  const repeated = call(
    `{"a":[${list(26_000, () => '{"a":1,"b":2}')}]}`,
    '"message":"m","tool":"t"',
  );
  for (const text of [floats, repeated]) expect(parseProposal(text).diagnostics).toEqual([]);
});

test("a long object in a JSON box agrees with an entry that has its keys in another order", () => {
  const object = (key: (at: number) => number) => `{${list(30_000, (at) => `"k${key(at)}":1`)}}`;
  const entry = `{"label":"A","name":"a","value":${object((at) => 29_999 - at)}}`;
  const more = `"fields":[${entry}],"form":{"properties":{"a":{"title":"A"}}}`;
  expect(parseProposal(call(`{"a":${object(Number)}}`, more))).toMatchObject({ mode: "editable" });
});
