import { createProposal, parseProposal, verifyDecision, writeJson } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { control, fill, proposal, showCard } from "../../support/card.js";

const ids = { approvalId: "ap-1", tool: "updateRecord" };
const approval = (values: object, more = {}) => ({
  ...ids,
  action: "approve",
  arguments: values,
  ...more,
});
const codes = (verdict: ReturnType<typeof verifyDecision>) =>
  verdict.ok ? [] : verdict.errors.map(({ code }) => code);

describe("verifyDecision", () => {
  const values = {
    accountId: "ac-1",
    limit: 500,
    owner: "Ana",
    pan: "4111111111111234",
    payees: [
      { id: "p-1", name: "Ben" },
      { id: "p-2", name: "Cho" },
    ],
  };
  const stored = proposal(values, {
    limit: { type: "integer", maximum: 1000 },
    owner: { type: "string", readOnly: true },
    pan: { type: "string", "x-mask": "last4" },
    payees: { type: "array", items: { properties: { name: { type: "string" } } } },
  });
  const [ben, cho] = values.payees;

  test.each([{}, { limit: 800 }, { payees: [cho, { ...ben, name: "B" }, { name: "Dev" }] }])(
    "accepts %j",
    (edit) => {
      const sent = { ...values, ...edit };
      expect(verifyDecision(stored, approval(sent))).toEqual({ ok: true, arguments: sent });
    },
  );

  test.each([
    [{ limit: 5000 }, "maximum"],
    [{ limit: "800" }, "type"],
    [{ limit: null }, "required"],
    [{ accountId: "ac-2" }, "not-editable"],
    [{ accountId: undefined }, "not-editable"],
    [{ owner: "Eve" }, "not-editable"],
    [{ pan: "5500000000001234" }, "not-editable"],
    [{ isAdmin: true }, "not-editable"],
    [{ payees: [{ ...ben, id: "p-9" }, cho] }, "not-editable"],
    [{ payees: [ben, ben] }, "not-editable"],
    [{ limit: 2 ** 60 }, "number-inexact"],
  ])("refuses %j as %s, whatever `changes` says", (edit, code) => {
    const verdict = verifyDecision(stored, approval({ ...values, ...edit }, { changes: [] }));
    expect(codes(verdict)).toEqual([code]);
  });

  test.each([
    [{ action: "reject" }, "not-approved"],
    [{ approvalId: "ap-2" }, "other-proposal"],
    [{ tool: "deleteRecord" }, "other-proposal"],
    [{ arguments: [] }, "decision-invalid"],
  ])("refuses a decision with %j", (change, code) => {
    expect(codes(verifyDecision(stored, approval(values, change)))).toEqual([code]);
  });

  test.each([undefined, null, "", "{", 7, '{"tool":"a","tool":"b"}'])("refuses %j", (sent) => {
    expect(codes(verifyDecision(stored, sent))).toEqual(["decision-invalid"]);
  });

  test.each([
    ["2027-01-05T09:00:01+09:00", []],
    ["2027-01-05T09:00:00+09:00", ["expired"]],
    ["2027-01-05T09:00:01", ["expired"]],
  ])("a deadline of %s gives %j", (expiresAt, expected) => {
    const now = new Date("2027-01-05T00:00:00Z");
    expect(codes(verifyDecision({ ...stored, expiresAt }, approval(values), { now }))).toEqual(
      expected,
    );
  });

  test("a card that fell back to read-only takes no edit", () => {
    const drifted = {
      ...stored,
      form: { ...stored.form, required: ["gone"], properties: { gone: {}, limit: {} } },
    };
    expect(verifyDecision(drifted, approval(values)).ok).toBe(true);
    expect(codes(verifyDecision(drifted, approval({ ...values, limit: 1 })))).toEqual([
      "not-editable",
    ]);
  });
});

describe("createProposal", () => {
  const schema = {
    type: "object",
    properties: {
      hubId: { type: "string" },
      hubName: { type: "string" },
      note: { type: "string" },
      options: { type: "object", properties: { notify: { type: "boolean" } } },
    },
  };
  const values = {
    hubId: "hub-17",
    hubName: "Global",
    note: "n",
    options: { notify: true, depth: 42 },
    extra: "loose",
  };
  const make = (more = {}) => createProposal({ ...ids, schema, arguments: values, ...more });

  test("shows all that is not hidden, listed or not, at any depth", () => {
    const card = showCard(make());
    for (const text of ["hub-17", "42", "loose"]) expect(card.visibleText()).toContain(text);
    expect(card.diagnostics).toEqual([]);
    fill("Note", "m");
    expect(card.approve()).toEqual({ ...values, note: "m" });
  });

  test("once something is hidden, only `editable` keys change", () => {
    expect(parseProposal(make({ hidden: ["hubId"] })).mode).toBe("read-only");
    const sent = make({ hidden: ["hubId", ["options", "depth"]], editable: ["note"] });
    const card = showCard(sent);
    expect(card.everything()).not.toMatch(/hub-17|\b42\b/);
    expect(control("Note")).toHaveValue("n");
    expect(verifyDecision(sent, approval({ ...values, note: "m" })).ok).toBe(true);
    expect(verifyDecision(sent, approval({ ...values, hubName: "Other" })).ok).toBe(false);
  });

  test("keeps long numbers exact, with no schema", () => {
    const sent = writeJson(createProposal({ ...ids, arguments: '{"id":9007199254740993}' }));
    showCard(sent);
    expect(control("Id")).toHaveValue("9007199254740993");
  });

  test("writes a Date as the deadline, and leaves its input alone", () => {
    const before = structuredClone({ schema, values });
    expect(make({ expiresAt: new Date(0) }).expiresAt).toBe("1970-01-01T00:00:00.000Z");
    expect({ schema, values }).toEqual(before);
  });

  test("names the option that it cannot read", () => {
    expect(() => make({ arguments: "{" })).toThrow(
      'cannot read "arguments". The JSON is cut short',
    );
    expect(() => make({ schema: [] })).toThrow('"schema"');
  });
});
