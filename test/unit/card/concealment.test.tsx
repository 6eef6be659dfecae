import { createProposal } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { choose, control, proposal, showCard } from "../../support/card.js";

const text = { type: "string" };
const PAN = "4111111111119876";
const SECRETS = /p-77|41111111|pin-31/;
const payee = {
  type: "object",
  properties: {
    name: text,
    pan: { ...text, "x-mask": "last4" },
    pin: { ...text, format: "password" },
  },
};
const ana = { id: "p-77", name: "Ana", pan: PAN, pin: "pin-31" };
const ids = { approvalId: "ap-1", tool: "t" };
const codes = (card: ReturnType<typeof showCard>) => card.diagnostics.map(({ code }) => code);

describe("nothing concealed reaches the page, before or after approval", () => {
  const entry = (more: object) => ({ fields: [{ label: "Payee", name: "payee", ...more }] });
  const hidden = [["payee", "id"]];
  const made = (schema: object | undefined, values: object, more = {}) =>
    createProposal({ ...ids, schema, arguments: values, ...more });
  const pin = { pin: { ...text, writeOnly: true } };

  const misnamed = { ...ana, name: 7 };
  const payees = { type: "array", items: payee };

  test.each([
    [
      "a broken rule, beside a variant for anything",
      proposal({ to: misnamed }, { to: { anyOf: [payee, {}] } }),
    ],
    [
      "the same, with an id behind a title",
      proposal(
        { to: { who: "p-77", name: 7 } },
        {
          to: {
            anyOf: [
              { properties: { who: { oneOf: [{ const: "p-77", title: "Ana" }] }, name: text } },
              {},
            ],
          },
        },
      ),
    ],
    [
      "the same, in a list",
      proposal({ to: [misnamed] }, { to: { anyOf: [payees, { type: "array" }] } }),
    ],
    [
      "an entry that differs from its object",
      proposal({ payee: { ...ana, memo: null } }, { payee }, entry({ value: ana })),
    ],
    [
      "the same, read-only",
      proposal(
        { payee: { ...ana, memo: null } },
        { payee: { ...payee, readOnly: true } },
        entry({ value: ana }),
      ),
    ],
    [
      "a previous value of another shape",
      proposal({ payee: ana }, { payee }, entry({ previous: [ana] })),
    ],
    ["an object sent as JSON text", proposal({ payee: JSON.stringify(ana) }, { payee })],
    [
      "JSON text with a hidden key",
      proposal({ payee: '{"id":"p-77"}' }, { payee: text }, { hidden }),
    ],
    [
      "an id in the place of its object",
      made({ properties: { payee: { type: "object" } } }, { payee: "p-77" }, { hidden }),
    ],
    ["a list in the place of an object", made(undefined, { payee: [{ id: "p-77" }] }, { hidden })],
    [
      "an object in the place of a list",
      made(undefined, { payees: { id: "p-77" } }, { hidden: [["payees", "*", "id"]] }),
    ],
    [
      "a secret in a branch of the root",
      made(
        { properties: { host: text }, oneOf: [{ properties: pin }, { required: ["key"] }] },
        { host: "h", pin: "pin-31" },
      ),
    ],
    [
      "secret additional properties",
      made(
        { properties: { host: text }, additionalProperties: pin.pin },
        { host: "h", pin: "pin-31" },
      ),
    ],
    [
      "secret pattern properties",
      made({ patternProperties: { "^p": pin.pin } }, { pin: "pin-31" }),
    ],
    [
      "a mask under a condition",
      proposal({ pan: PAN }, undefined, {
        form: {
          properties: { pan: text },
          if: true,
          then: { properties: { pan: { "x-mask": "last4" } } },
        },
      }),
    ],
    [
      "a masked entry that misses its property",
      proposal(
        { cardNumber: PAN },
        { cardNumber: text },
        { fields: [{ label: "Card number", value: PAN, mask: "last4" }] },
      ),
    ],
    [
      "an entry labelled with a hidden key",
      proposal({ payeeId: "p-77" }, undefined, {
        hidden: ["payeeId"],
        message: "m",
        fields: [{ label: "payeeId", value: "p-77" }],
      }),
    ],
  ])("%s", (_, sent) => {
    const card = showCard(sent);
    expect(card.everything()).not.toMatch(SECRETS);
    expect(card.approve()).toEqual(sent.arguments);
    expect(card.everything()).not.toMatch(SECRETS);
  });

  test("a mask in one variant does not lock the same key in another", () => {
    const variant = (kind: string, number: object) => ({
      properties: { kind: { const: kind }, number },
    });
    const to = { oneOf: [variant("card", payee.properties.pan), variant("phone", text)] };
    showCard(proposal({ to: { kind: "phone", number: "010" } }, { to }));
    expect(control("Number")).toHaveValue("010");
  });

  test("a server's error keeps its words, and loses what it quotes", () => {
    const fieldErrors = [
      { path: ["payee"], message: "Card 4111 1111 1111 9876 of Ana (P-77) is closed." },
      { path: ["account"], message: "Account 1 is frozen until 15 March." },
    ];
    const card = showCard(proposal({ account: 1, payee: ana }, { payee }), {
      onDecision: () => ({ status: "refused", fieldErrors }),
    });
    card.approve();
    expect(card.visibleText()).toContain("Card •••• of Ana (••••) is closed.");
    expect(card.visibleText()).toContain("Account •••• is frozen until 15 March.");
  });

  test("masks hold in the server's message", () => {
    const outcome = { status: "refused", message: `Card ${PAN} of Ana is closed.` };
    const card = showCard(proposal({ payee: ana }, { payee }), { outcome });
    expect(card.visibleText()).toContain("Card •••• of Ana is closed.");
  });

  test("a receipt says so when only a hidden part differs", () => {
    const outcome = { status: "completed", arguments: { payee: { ...ana, id: "p-78" } } };
    const card = showCard(proposal({ payee: ana }, { payee }), { outcome });
    expect(card.visibleText()).toContain("not shown here also differ");
    expect(card.everything()).not.toMatch(/p-7/);
  });
});

describe("entries", () => {
  const named = (name: string, value: unknown, more = {}) => ({
    fields: [{ label: "It", name, value, ...more }],
  });

  test.each([
    [{ amount: 5000 }, { amount: { readOnly: true } }, named("amount", "500")],
    [{ amount: 5000 }, undefined, named("amount", "500")],
    [{ pan: PAN }, { pan: text }, named("pan", "4111111111110000", { mask: "last4" })],
  ])("one that belies %j is never silent", (values, form, fields) => {
    expect(codes(showCard(proposal(values, form, fields)))).toEqual(["value-mismatch"]);
  });

  test.each([
    [{ pan: PAN }, { pan: text }, named("pan", "****9876", { mask: "last4" })],
    [{ memo: null }, { memo: text }, named("memo", "")],
    [{ hubId: "hub-17" }, undefined, named("hubId", "Global Gallery")],
  ])("one that stands for %j needs no notice", (values, form, fields) => {
    expect(codes(showCard(proposal(values, form, fields)))).toEqual([]);
  });

  test("a name for a hidden id is shown with its previous, whatever digits it has", () => {
    const fields = named("hubId", "Studio 2", { previous: "Studio 1" });
    const card = showCard(proposal({ hubId: 2 }, undefined, { hidden: ["hubId"], ...fields }));
    expect(card.visibleText()).toContain("Studio 1 → Studio 2");
  });

  test("previous is shown on a union", () => {
    const fields = named("fee", 800, { previous: 500 });
    const card = showCard(proposal({ fee: 800 }, { fee: { type: ["number", "string"] } }, fields));
    expect(card.visibleText()).toContain("500 → 800");
  });

  test("a choice of null keeps its title", () => {
    const oneOf = [
      { const: "u-1", title: "Ana" },
      { const: null, title: "Nobody" },
    ];
    const card = showCard(proposal({ owner: "u-1" }, { owner: { oneOf } }, named("owner", "Ana")));
    choose("It", "Nobody");
    expect(card.approve()).toEqual({ owner: null });
    expect(card.visibleText()).toContain("Ana → Nobody");
  });
});

test("a value with nothing to mask is still shown by the variant for anything", () => {
  const card = showCard(
    proposal({ to: { iban: "DE02" } }, { to: { anyOf: [{ ...payee, required: ["pan"] }, {}] } }),
  );
  expect(card.everything()).toContain("DE02");
});
