import { readFileSync } from "node:fs";
import { serializeDecision, verifyDecision } from "approval-card-kit/core";
import { expect, test } from "vitest";
import { choose, control, fill, group, proposal, showCard, unfold } from "../../support/card.js";

/** As text, with `null` for all that is unset, as Jackson writes it. */
function javaProposal(tool: string, values?: string, fields = "null") {
  const line = readFileSync("test/fixtures/tools.jsonl", "utf8")
    .split("\n")
    .find((one) => one.includes(`"${tool}"`))!;
  const [, form, own] = /"inputSchema":(.*),"arguments":(.*)\}$/.exec(line)!;
  return `{"proposalType":"approval.required","approvalId":"ap-1","tool":"${tool}","risk":"HIGH",
    "effect":"MAKER_CHECKER","title":null,"message":null,"expiresAt":null,"hidden":null,
    "arguments":${values ?? own},"fields":${fields},"form":${form}}`;
}

test("Spring AI: entries meet properties by description, and long bounds hold", () => {
  const values = '{"cardId":9007199254740993,"dailyLimit":1E+3,"months":null,"memo":null}';
  const fields =
    '[{"label":"New daily limit","value":1E+3,"name":null,"previous":null,"unit":null}]';
  const sent = javaProposal("changeCardLimit", values, fields);
  const card = showCard(sent);
  expect(card.diagnostics).toEqual([]);
  expect(card.root()).toHaveAttribute("data-risk", "high");
  expect(control("New daily limit")).toHaveValue("1000");
  fill("New daily limit", "10,000,001");
  expect(control("New daily limit")).toHaveAccessibleDescription("Enter 10000000 or less.");
  fill("New daily limit", "1000");
  fill("Months", "2147483648");
  expect(card.approve()).toBeUndefined();
  fill("Months", "6");
  card.approve();
  const text = serializeDecision(card.decisions[0]!);
  expect(text).toContain(values.replace('"months":null', '"months":6'));
  expect(verifyDecision(sent, text).ok).toBe(true);
});

test("Spring AI: definitions nested under a parameter are found from the root", () => {
  const card = showCard(javaProposal("registerMerchant"));
  expect(card.diagnostics).toEqual([]);
  fill("Postal code", "5300001", group("Billing"));
  expect(card.approve()).toBeUndefined();
  fill("Postal code", "530-0002", group("Billing"));
  expect(card.approve().request.billing).toEqual({ city: "Osaka", postalCode: "530-0002" });
});

test("Jackson: URN references, local times, and a null object that can be filled", () => {
  const card = showCard(javaProposal("scheduleFeeChange"));
  expect(card.diagnostics).toEqual([]);
  fill("Cut off", "18:00");
  unfold();
  fill("Amount", "900", group("Cap"));
  expect(card.approve()).toEqual({
    startsAt: "2027-02-01T09:00:00",
    cutOff: "18:00",
    fee: { amount: 300, currency: "KRW" },
    cap: { amount: 900 },
  });
});

test("OpenAPI: a discriminator tags subtypes that have no constant", () => {
  const subtype = (key: string) => ({
    allOf: [{ $ref: "#/$defs/Payment" }, { properties: { [key]: { type: "string" } } }],
  });
  const pay = {
    oneOf: [{ $ref: "#/$defs/Card" }, { $ref: "#/$defs/Bank" }],
    discriminator: { propertyName: "type", mapping: { CARD: "#/$defs/Card" } },
  };
  const Payment = { type: "object", properties: { type: { type: "string" } }, required: ["type"] };
  const form = {
    properties: { pay },
    $defs: { Payment, Card: subtype("last"), Bank: subtype("iban") },
  };
  const card = showCard(proposal({ pay: { type: "CARD", last: "42" } }, undefined, { form }));
  choose("Type", "Bank");
  fill("Iban", "DE02");
  expect(card.approve()).toEqual({ pay: { type: "Bank", iban: "DE02" } });
});

test.each([
  ["duration", "PT0.5S", "PT"],
  ["duration", "PT1H30S", "1H"],
  ["uri", "https://example.com/?ids[]=1", "example com"],
])("the %s %s is valid, and %s is not", (format, good, bad) => {
  const card = showCard(proposal({ a: good }, { a: { type: "string", format } }));
  expect(control("A")).toBeValid();
  fill("A", bad);
  expect(card.approve()).toBeUndefined();
});
