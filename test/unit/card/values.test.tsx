import { fireEvent, screen } from "@testing-library/react";
import { serializeDecision, verifyDecision } from "approval-card-kit/core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { control, fill, press, proposal, proposalText } from "../../support/card.js";
import { showCard, toggle, unfold } from "../../support/card.js";

function typed(locale: string, text: string, schema = '{"type":"number"}') {
  const card = showCard(proposalText('{"n":1}', `{"n":${schema}}`), { locale });
  fill("N", text);
  card.approve();
  const decision = card.decisions[0];
  return decision && /"arguments":\{"n":(.*?)\}/.exec(serializeDecision(decision))![1];
}

describe("numbers as people type them", () => {
  test.each([
    ["en", "1,234,567.50", "1234567.50"],
    ["en", "12,34,567", "1234567"],
    ["en", " 1 500 ", "1500"],
    ["en", "−3", "-3"],
    ["en", ".5", "0.5"],
    ["en", "007", "7"],
    ["en", "9007199254740993", "9007199254740993"],
    ["en", "0.1234567890123456789", "0.1234567890123456789"],
    ["de", "1.500,25", "1500.25"],
    ["de", "1.500", "1500"],
    ["de-CH", "1’500.25", "1500.25"],
    ["fr", "1\u202f500,25", "1500.25"],
    ["fr", "1.5", "1.5"],
    ["bn", "১২,৩৪,৫৬৭.৫", "1234567.5"],
    ["ar-EG", "١٬٥٠٠٫٢٥", "1500.25"],
    ["ja", "－１，５００．５", "-1500.5"],
    ["ko_KR", "1,500", "1500"],
  ])("%s reads %j as %s", (locale, text, sent) => {
    expect(typed(locale, text)).toBe(sent);
  });

  test.each([
    ["en", "1,5", /two ways/],
    ["en", "0,500", /two ways/],
    ["en", "1.500,25", /two ways/],
    ["de", "1.5", /two ways/],
    ["fr", "1.500", /two ways/],
    ["en", "12abc", /Enter a number/],
    ["en", "0x10", /Enter a number/],
    ["en", "Infinity", /Enter a number/],
    ["en", "5²", /Enter a number/],
    ["en", "-", /Enter a number/],
  ])("%s refuses %j, and keeps the text", (locale, text, error) => {
    expect(typed(locale, text)).toBeUndefined();
    expect(control("N")).toHaveValue(text);
    expect(control("N")).toHaveAccessibleDescription(error);
  });

  test.each([
    ['{"type":"integer","format":"int64"}', "9223372036854775807", "9223372036854775808"],
    ['{"type":"integer","format":"int32"}', "-2147483648", "-2147483649"],
    ['{"maximum":9007199254740992}', "9007199254740992", "9007199254740993"],
    ['{"maximum":1E+7}', "10000000", "10000000.00000000001"],
    ['{"multipleOf":0.01}', "19.99", "19.991"],
    ['{"type":"integer"}', "90071992547409930", "9007199254740993.5"],
  ])("%s takes %s and not %s", (schema, good, bad) => {
    const card = showCard(proposalText('{"n":1}', `{"n":${schema}}`));
    fill("N", bad);
    expect(card.approve()).toBeUndefined();
    fill("N", good);
    card.approve();
    expect(serializeDecision(card.decisions[0]!)).toContain(`{"n":${good}}`);
  });

  test("the mouse wheel changes nothing", () => {
    const card = showCard(proposal({ n: 5 }, { n: { type: "number" } }));
    fireEvent.wheel(screen.getByRole("textbox", { name: "N" }), { deltaY: 100 });
    expect(card.approve()).toEqual({ n: 5 });
  });

  test("untouched numbers keep their spelling, and JSON.stringify never rounds one", () => {
    const values = '{"id":9007199254740993,"fee":1500.50,"cap":1E+7,"note":"a"}';
    const sent = proposalText(values, '{"fee":{"type":"number"},"note":{"type":"string"}}');
    const card = showCard(sent);
    fill("Fee", "1,500.5");
    fill("Note", "b");
    expect(card.approve().fee).toBe(1500.5);
    const text = serializeDecision(card.decisions[0]!);
    expect(text).toContain(values.replace('"a"', '"b"'));
    expect(verifyDecision(sent, text).ok).toBe(true);
    if ("rawJSON" in JSON) expect(JSON.stringify(card.decisions[0])).toContain("9007199254740993");
    else expect(() => JSON.stringify(card.decisions[0])).toThrow("serializeDecision");
  });

  test("a change of locale does not change a typed number", () => {
    const card = showCard(proposal({ n: 1 }, { n: { type: "number" } }), { locale: "de" });
    fill("N", "1.500");
    card.update({ locale: "en" });
    expect(control("N")).toHaveValue("1500");
    expect(card.approve()).toEqual({ n: 1500 });
  });
});

describe("units and masks", () => {
  test.each([
    [{ value: 457173 }, "en", "457173"],
    [{ value: 1500.5, unit: "USD" }, "en", "USD\u00a01,500.50"],
    [{ value: 1500.125, unit: "USD" }, "en", "USD\u00a01,500.125"],
    [{ value: 1500000, unit: "KRW" }, "ko", "KRW\u00a01,500,000"],
    [{ value: 1234567, unit: "points" }, "en-IN", "12,34,567\u00a0points"],
    [{ value: 800, previous: 500 }, "en", "500 → 800"],
    [{ value: "4111 1111 1111 1234", mask: "last4" }, "en", "•••• 1234"],
  ])("%j in %s", (entry, locale, shown) => {
    const fields = [{ label: "Amount", ...entry }];
    const card = showCard(proposal({ a: 1 }, undefined, { fields }), { locale });
    expect(card.root().querySelector("[data-row]")!.textContent).toBe(`Amount${shown}`);
  });

  test("a secret is out of the page until revealed, and masked in the change and the receipt", () => {
    const card = showCard(
      proposal({ pin: "old-pin" }, { pin: { type: "string", writeOnly: true } }),
    );
    expect(card.everything()).not.toContain("old-pin");
    press("Show Pin");
    expect(control("Pin")).toHaveValue("old-pin");
    fill("Pin", "new-pin");
    press("Hide Pin");
    expect(card.root().outerHTML).not.toMatch(/old-pin|new-pin/);
    expect(card.approve()).toEqual({ pin: "new-pin" });
    expect(card.everything()).not.toMatch(/old-pin|new-pin/);
  });
});

describe("dates and times", () => {
  afterEach(() => void vi.unstubAllEnvs());

  test.each([
    ["date", "2027-01-01", "2027-03-31", "2027-03-31"],
    ["date-time", "2027-01-01T09:00:00+09:00", "2027-01-02T10:30", "2027-01-02T10:30:00+09:00"],
    ["date-time", "2027-01-01T09:00:00.123456Z", "2027-01-02T09:00", "2027-01-02T09:00:00.123456Z"],
    ["date-time", "2027-01-01T09:00:00", "2027-03-14T02:30", "2027-03-14T02:30:00"],
    ["date-time", "2027-01-01T09:00", "2027-01-01T10:00", "2027-01-01T10:00"],
    ["time", "09:00:00", "17:45", "17:45:00"],
    ["time", "09:00:00+06:00", "17:45", "17:45:00+06:00"],
  ])("a %s of %s, edited to %s in Los Angeles, is %s", (format, at, text, expected) => {
    vi.stubEnv("TZ", "America/Los_Angeles");
    const sent = proposal({ at }, { at: { type: "string", format } });
    const card = showCard(sent);
    fill("At", text);
    expect(card.approve()).toEqual({ at: expected });
    expect(card.diagnostics).toEqual([]);
    expect(verifyDecision(sent, card.decisions[0]).ok).toBe(true);
  });

  test("the offset is named, and a receipt's date does not shift", () => {
    vi.stubEnv("TZ", "America/Los_Angeles");
    const form = { at: { format: "date-time" }, on: { format: "date" } };
    const card = showCard(proposal({ at: "2027-01-01T00:30:00+09:00", on: "2027-02-01" }, form));
    expect(control("At")).toHaveAccessibleDescription("UTC+09:00");
    card.approve();
    expect(card.visibleText()).toContain("Jan 1, 2027 00:30 UTC+09:00");
    expect(card.visibleText()).toContain("Feb 1, 2027");
  });
});

describe("absent, null, empty and false", () => {
  test.each([
    [{ type: ["string", "null"] }, true, { a: null }],
    [{ type: "string", nullable: true }, true, { a: null }],
    [{ type: "string" }, true, { a: "" }],
    [{ type: "string", minLength: 1 }, false, {}],
    [{ type: "string", minLength: 1 }, true, undefined],
  ])("emptying %j (required: %s) gives %j", (a, isRequired, expected) => {
    const form = { properties: { a }, required: isRequired ? ["a"] : [] };
    const card = showCard(proposal({ a: "x" }, undefined, { form }));
    fill("A", "");
    expect(card.approve()).toEqual(expected);
  });

  test("each is left as it was, and no default is sent", () => {
    const flag = { type: "boolean", default: true };
    const values = { off: false, unset: null, empty: "" };
    const card = showCard(
      proposal(values, { off: flag, unset: flag, absent: flag, empty: { type: "string" } }),
    );
    unfold();
    expect(control("Absent")).toBePartiallyChecked();
    expect(control("Absent")).toHaveAccessibleDescription("Default: Yes");
    expect(card.approve()).toStrictEqual(values);
  });

  test("an absent flag can become false, and a typed and cleared field stays absent", () => {
    const card = showCard(proposal({}, { flag: { type: "boolean" }, note: { type: "string" } }));
    unfold();
    toggle("Flag");
    toggle("Flag");
    fill("Note", "x");
    fill("Note", "");
    expect(card.approve()).toStrictEqual({ flag: false });
  });

  test("a change shows old → new and can be undone; line endings and spaces are kept", () => {
    const card = showCard(
      proposal({ a: "one", b: "x\r\ny " }, { a: { type: "string" }, b: { type: "string" } }),
    );
    fill("A", "two");
    expect(card.visibleText()).toContain("one → two");
    press("Undo change to A");
    expect(control("A")).toHaveFocus();
    fill("B", "x\nyz ");
    expect(card.approve()).toEqual({ a: "one", b: "x\r\nyz " });
  });
});
