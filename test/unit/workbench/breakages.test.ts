// @vitest-environment node
import { DIAGNOSTIC_CODES, parseProposal } from "approval-card-kit/core";
import { expect, test } from "vitest";
import { breakages, type BreakageName } from "../../../stories/examples/breakages.js";
import { brokenForms, starts } from "../../../stories/lab/payload.js";
import { payloadText } from "../../../stories/support/story.js";

test.each(Object.entries(starts))("each breakage of %s causes its diagnostic", (_, example) => {
  const text = payloadText(example);
  expect(parseProposal(text).diagnostics).toEqual([]);
  for (const [name, broken] of Object.entries(brokenForms(text))) {
    const codes = parseProposal(broken()).diagnostics.map(({ code }) => code);
    expect(codes, name).toContain(breakages[name as BreakageName].code);
  }
});

test("every breakage works on the payload that the lab opens with", () => {
  expect(Object.keys(brokenForms(payloadText(starts.cardLimit)))).toEqual(Object.keys(breakages));
});

test("a type can be changed where the only value is a titled choice", () => {
  expect(brokenForms(payloadText(starts.galleryUpload))).toHaveProperty("changeType");
});

test("the lab can cause every diagnostic that JSON text can have", () => {
  const caused = new Set(Object.values(breakages).map(({ code }) => code));
  expect(DIAGNOSTIC_CODES.filter((code) => !caused.has(code as never))).toEqual(["number-inexact"]);
});

test("a broken payload keeps the digits of its numbers", () => {
  const broken = brokenForms(starts.numbers.proposal).localDeadline!();
  expect(broken).toContain("9007199254740993");
  expect(broken).toContain("1500.50");
});

test.each(["", "[]", "null", '{"form":{"properties":{"a":null}},"arguments":7,"fields":1}'])(
  "breaking %j does not throw",
  (text) => {
    for (const broken of Object.values(brokenForms(text))) expect(broken()).toMatch(/^\{/);
  },
);
