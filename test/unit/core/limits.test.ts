import { parseProposal, verifyDecision } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { LIMIT_CASES } from "../../support/oversize.js";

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
