import { parseProposal, verifyDecision } from "approval-card-kit/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { readPattern } from "../../../src/core/form/schema/pattern.js";
import { proposal } from "../../support/card.js";
import { runs } from "../properties/arbitraries.js";

function verify(schema: object, a: string, options = {}) {
  const decision = {
    approvalId: "ap-1",
    tool: "updateRecord",
    action: "approve",
    arguments: { a },
  };
  return verifyDecision(proposal({ a: null }, { a: schema }), decision, options);
}

const { pattern } = fc.letrec<{ pattern: string }>((tie) => ({
  pattern: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("a", "b", ".", "\\d", "[^a]", "\\w", "^", "$", "\\b", "😀", "\\p{L}", ""),
    fc.tuple(tie("pattern"), fc.constantFrom("", "", "|"), tie("pattern")).map((p) => p.join("")),
    fc
      .tuple(tie("pattern"), fc.constantFrom("*", "+", "?", "{2}", "{1,2}", "*?"))
      .map(([body, count]) => `(?:${body})${count}`),
    fc
      .tuple(fc.constantFrom("(", "(?=", "(?!", "(?<=", "(?<!"), tie("pattern"))
      .map(([open, body]) => `${open}${body})`),
  ),
}));

test("the matcher agrees with the native engine", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "1", " ", "\n", "한"), maxLength: 6 });
  fc.assert(
    fc.property(pattern, text, (source, input) => {
      expect(readPattern(source)!(input, () => {})).toBe(new RegExp(source, "u").test(input));
    }),
    runs(3000),
  );
});

test.each([
  [z.email(), "ana@example.com", "ana@example"],
  [z.uuid(), "3f2b8c1e-9d4a-4c6b-8e2f-1a2b3c4d5e6f", "3f2b8c1e"],
  [z.iso.date(), "2028-02-29", "2027-02-29"],
  [z.iso.datetime(), "2027-01-05T09:00:00Z", "2027-01-05T09:00:00+09:00"],
  [z.iso.duration(), "P1DT2H", "P"],
  [z.ipv6(), "::1", ":::1"],
  [z.base64(), "YQ==", "YQ="],
])("zod's pattern %# is enforced with no diagnostic", (shape, good, bad) => {
  const schema = z.toJSONSchema(shape);
  expect(parseProposal(proposal({ a: good }, { a: schema })).diagnostics).toEqual([]);
  expect([verify(schema, good).ok, verify(schema, bad).ok]).toEqual([true, false]);
});

test.each(["^(a+)+$", "^(a|a)*$", "^(\\w+\\s?)*$", "(a*)*(a*)*b"])("%s cannot freeze", (source) => {
  const started = performance.now();
  expect(verify({ pattern: source }, `${"a".repeat(5000)}!`).ok).toBe(false);
  expect(performance.now() - started).toBeLessThan(2000);
});

test("Java's needless escapes are read", () => {
  const schema = { pattern: "^\\d{3}\\-\\d{4}\\_[\\w-.]+$" };
  expect([verify(schema, "010-1234_a.b").ok, verify(schema, "010").ok]).toEqual([true, false]);
});

test.each(["^(.)\\1$", "(?i)^aa$", "^a++$", "^\\p{Alpha}+\\z"])(
  "%s is skipped, and an edit under it needs the server's own check",
  (source) => {
    const schema = { type: "string", pattern: source };
    expect(parseProposal(proposal({ a: "aa" }, { a: schema }))).toMatchObject({
      mode: "editable",
      diagnostics: [{ code: "rule-skipped", path: ["form", "properties", "a"] }],
    });
    expect(verify(schema, "aa")).toMatchObject({ errors: [{ code: "rule-skipped" }] });
    expect(verify(schema, "aa", { checkPattern: () => true }).ok).toBe(true);
    expect(verify(schema, "aa", { checkPattern: () => false }).ok).toBe(false);
  },
);
