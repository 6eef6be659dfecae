import { screen, within } from "@testing-library/react";
import { verifyDecision } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { choose, control, fill, group, press, proposal } from "../../support/card.js";
import { showCard, toggle, unfold } from "../../support/card.js";

const text = { type: "string" };
const object = (properties: object, required?: string[]) => ({
  type: "object",
  properties,
  required,
});

/** Approves, and checks that the server would take it. */
function approved(card: ReturnType<typeof showCard>, sent: object) {
  const values = card.approve();
  if (values)
    expect(verifyDecision(sent, card.decisions[0])).toEqual({ ok: true, arguments: values });
  return values;
}

describe("objects", () => {
  const address = object({ city: text, zip: text }, ["city"]);

  test("an edit changes one nested key, and unlisted keys stay unseen and unchanged", () => {
    const sent = proposal({ address: { geoId: "geo-91", city: "Seoul" } }, { address });
    const card = showCard(sent);
    fill("City", "Busan", group("Address"));
    expect(card.everything()).not.toContain("geo-91");
    expect(approved(card, sent)).toEqual({ address: { geoId: "geo-91", city: "Busan" } });
    expect(card.decisions[0]).toMatchObject({
      changes: [{ path: ["address", "city"], from: "Seoul", to: "Busan" }],
    });
  });

  test("an absent object is sent only once something in it is filled", () => {
    const sent = proposal({ name: "a" }, { name: text, address });
    const card = showCard(sent);
    unfold();
    fill("Zip", "04524");
    expect(card.approve()).toBeUndefined();
    expect(control("City")).toHaveFocus();
    fill("City", "Seoul");
    expect(approved(card, sent)).toEqual({ name: "a", address: { city: "Seoul", zip: "04524" } });
  });

  test("a recursive schema opens one level at a time", () => {
    const sent = proposal({ step: { name: "one" } }, undefined, {
      form: {
        properties: { step: { $ref: "#/$defs/Step" } },
        $defs: { Step: object({ name: text, next: { $ref: "#/$defs/Step" } }, ["name"]) },
      },
    });
    const card = showCard(sent);
    unfold();
    press("Add Next");
    const [next, deeper] = screen.getAllByRole("group", { name: "Next" });
    expect(within(deeper!).queryByRole("textbox")).toBeNull();
    fill("Name", "two", next);
    expect(approved(card, sent)).toEqual({ step: { name: "one", next: { name: "two" } } });
  });

  test("allOf joins properties and rules", () => {
    const limit = {
      allOf: [
        object({ daily: { type: "integer" } }),
        object({ daily: { maximum: 9 }, note: text }),
      ],
    };
    const card = showCard(proposal({ limit: { daily: 1, note: "n" } }, { limit }));
    expect(control("Note")).toHaveValue("n");
    fill("Daily", "10");
    expect(control("Daily")).toHaveAccessibleDescription("Enter 9 or less.");
    expect(card.approve()).toBeUndefined();
  });
});

describe("lists", () => {
  const payees = { type: "array", items: object({ name: text }, ["name"]) };
  const two = [
    { id: "p-1", name: "Ana" },
    { id: "p-2", name: "Ben" },
  ];

  test("hidden keys travel with an item that is moved and edited", () => {
    const sent = proposal({ payees: two }, { payees });
    const card = showCard(sent);
    press("Move Payees 2 up");
    fill("Name", "Benji", group("Payees 1"));
    expect(card.everything()).not.toMatch(/p-[12]/);
    expect(approved(card, sent).payees).toEqual([{ id: "p-2", name: "Benji" }, two[0]]);
    expect(card.everything()).not.toMatch(/p-[12]/);
  });

  test("items are added and removed, and focus follows", () => {
    const sent = proposal({ payees: two }, { payees });
    const card = showCard(sent);
    press("Remove Payees 1");
    expect(control("Name", group("Payees 1"))).toHaveFocus();
    press("Add item to Payees");
    expect(control("Name", group("Payees 2"))).toHaveFocus();
    expect(control("Name", group("Payees 2"))).toBeValid();
    expect(card.approve()).toBeUndefined();
    fill("Name", "Cho", group("Payees 2"));
    expect(approved(card, sent).payees).toEqual([two[1], { name: "Cho" }]);
  });

  test("an item moved and moved back is no change", () => {
    const card = showCard(proposal({ payees: two }, { payees }));
    press("Move Payees 1 down");
    press("Move Payees 2 up");
    card.approve();
    expect(card.decisions[0]).toMatchObject({ changes: [] });
  });

  test("an error follows its item through a move", () => {
    showCard(proposal({ days: [1, 2] }, { days: { type: "array", items: { maximum: 31 } } }));
    fill("Days 1", "40");
    press("Move Days 1 down");
    expect(control("Days 2")).toHaveAccessibleDescription("Enter 31 or less.");
    expect(control("Days 1")).toBeValid();
  });

  test("counts and repeats are checked", () => {
    const tags = { type: "array", items: text, minItems: 1, maxItems: 2, uniqueItems: true };
    const card = showCard(proposal({ tags: ["a", "b"] }, { tags }));
    expect(screen.queryByRole("button", { name: /^Add item/ })).toBeNull();
    fill("Tags 2", "a");
    expect(group("Tags")).toHaveAccessibleDescription("Each item can appear only once.");
    press("Remove Tags 2");
    press("Remove Tags 1");
    expect(group("Tags")).toHaveAccessibleDescription("Include at least 1 item.");
    expect(card.approve()).toBeUndefined();
  });

  test.each([
    { prefixItems: [{ type: "number", title: "Latitude" }, text], items: false },
    { items: [{ type: "number", title: "Latitude" }, text], additionalItems: false },
  ])("a tuple keeps its places: %j", (tuple) => {
    const sent = proposal({ spot: [37.5, "N"] }, { spot: { type: "array", ...tuple } });
    const card = showCard(sent);
    expect(screen.queryByRole("button", { name: /^(Add item|Move)/ })).toBeNull();
    fill("Latitude", "35.1");
    expect(approved(card, sent)).toEqual({ spot: [35.1, "N"] });
  });
});

describe("maps", () => {
  const fees = { type: "object", additionalProperties: { type: "number" } };

  test("entries are edited, removed and added under any name", () => {
    const sent = proposal({ fees: { "atm.out": 1, wire: 2 } }, { fees });
    const card = showCard(sent);
    fill("atm.out", "3");
    press("Remove wire");
    press("Add entry to Fees");
    fill("Name", "__proto__");
    fill("Value", "4");
    expect(JSON.stringify(approved(card, sent))).toBe('{"fees":{"atm.out":3,"__proto__":4}}');
  });

  test.each([
    ["wire", "This name is already in use."],
    ["", "Enter a name."],
  ])("the name %j blocks approval", (name, error) => {
    const card = showCard(proposal({ fees: { wire: 2 } }, { fees }));
    press("Add entry to Fees");
    fill("Name", name);
    fill("Value", "4");
    expect(card.approve()).toBeUndefined();
    expect(control("Name")).toHaveAccessibleDescription(error);
  });

  test("only an untyped value gets a JSON box, and it is checked", () => {
    const card = showCard(proposal({ extra: { a: 1 } }, { extra: { description: "Anything" } }));
    fill("Extra", "{a: 2}");
    expect(card.approve()).toBeUndefined();
    expect(control("Extra")).toHaveValue("{a: 2}");
    fill("Extra", '[{"a": 2}]');
    expect(card.approve()).toEqual({ extra: [{ a: 2 }] });
  });
});

describe("unions", () => {
  const method = {
    oneOf: [
      object({ kind: { const: "card" }, holder: text, last: text }, ["kind", "last"]),
      object({ kind: { const: "bank" }, holder: text, iban: text }, ["kind", "iban"]),
    ],
  };
  const byCard = { method: { kind: "card", holder: "Ana", last: "4242" } };

  test("another variant takes its tag and shared values, and drops the rest", () => {
    const sent = proposal(byCard, { method });
    const card = showCard(sent);
    choose("Kind", "bank");
    expect(card.approve()).toBeUndefined();
    fill("Iban", "DE02");
    expect(approved(card, sent)).toEqual({ method: { kind: "bank", holder: "Ana", iban: "DE02" } });
  });

  test("an edit to a shared value follows the person from variant to variant", () => {
    const card = showCard(proposal(byCard, { method }));
    fill("Holder", "Ben");
    choose("Kind", "bank");
    expect(control("Holder")).toHaveValue("Ben");
    fill("Holder", "Cho");
    choose("Kind", "card");
    expect(card.approve().method).toEqual({ ...byCard.method, holder: "Cho" });
  });

  test.each([
    {
      oneOf: [
        { const: "id-7", title: "Seven" },
        { const: "id-8", title: "Eight" },
      ],
    },
    { ...text, writeOnly: true },
  ])("a concealed value does not carry over to a variant that would show it: %j", (concealed) => {
    const tagged = (kind: string, to: object) => object({ kind: { const: kind }, to });
    const form = {
      nested: { oneOf: [tagged("a", concealed), tagged("b", text)] },
      plain: { anyOf: [concealed, { ...text, title: "Other" }] },
    };
    const card = showCard(proposal({ nested: { kind: "a", to: "id-7" }, plain: "id-7" }, form));
    choose("Kind", "b");
    choose("Type", "Other");
    expect(card.everything()).not.toContain("id-7");
  });

  test("a picked variant and its edits outlive a reordering of the form", () => {
    const card = showCard(proposal(byCard, { method }));
    choose("Kind", "bank");
    fill("Iban", "DE02");
    card.update({ proposal: proposal(byCard, { method: { oneOf: method.oneOf.toReversed() } }) });
    expect(card.approve().method).toEqual({ kind: "bank", holder: "Ana", iban: "DE02" });
  });

  test("switching away and back is no change", () => {
    const card = showCard(proposal(byCard, { method }));
    choose("Kind", "bank");
    fill("Iban", "DE02");
    choose("Kind", "card");
    expect(card.approve()).toEqual(byCard);
  });

  test("a union of plain types keeps each in its JSON type", () => {
    const sent = proposal({ ref: "12" }, { ref: { type: ["string", "integer"] } });
    const card = showCard(sent);
    choose("Type", "Number");
    fill("Ref", "12");
    expect(approved(card, sent)).toEqual({ ref: 12 });
  });

  test("a value that is two variants at once shows the keys of both", () => {
    const contact = { anyOf: [object({ email: text }), object({ phone: text })] };
    const sent = proposal({ contact: { email: "a@example.com", phone: "010" } }, { contact });
    const card = showCard(sent);
    expect(control("Email")).toHaveValue("a@example.com");
    fill("Phone", "011");
    expect(approved(card, sent).contact).toEqual({ email: "a@example.com", phone: "011" });
  });
});

describe("choices and long text", () => {
  test("a long list is searched by title, and its ids stay out of the page", () => {
    const oneOf = Array.from({ length: 2000 }, (_, n) => ({
      const: `br-${n}`,
      title: `Branch ${n}`,
    }));
    const card = showCard(proposal({ branch: "br-5" }, { branch: { oneOf } }));
    fill("Search Branch", "1999");
    expect(within(control("Branch")).getAllByRole("option").length).toBeLessThan(4);
    choose("Branch", "Branch 1999");
    expect(card.everything()).not.toContain("br-");
    expect(card.approve()).toEqual({ branch: "br-1999" });
  });

  test("a picked choice that the form then drops blocks approval, and its id stays unseen", () => {
    const oneOf = ["a", "b", "c"].map((id) => ({ const: `hub-${id}`, title: id.toUpperCase() }));
    const card = showCard(proposal({ hub: "hub-a" }, { hub: { oneOf } }));
    choose("Hub", "C");
    card.update({ proposal: proposal({ hub: "hub-a" }, { hub: { oneOf: oneOf.slice(0, 2) } }) });
    expect(card.approve()).toBeUndefined();
    expect(card.everything()).not.toContain("hub-c");
  });

  test("a box ticked off and on again is no change", () => {
    const days = { type: "array", items: { enum: ["mon", "tue", "wed"] } };
    const card = showCard(proposal({ days: ["wed", "mon"] }, { days }));
    toggle("wed");
    toggle("wed");
    expect(card.approve()).toEqual({ days: ["wed", "mon"] });
  });

  test("long descriptions and long values fold, and open by a button", () => {
    const long = `${"word ".repeat(400)}END`;
    const card = showCard(
      proposal(
        { a: "x" },
        { a: { ...text, description: long } },
        { fields: [{ label: "Body", value: `${long}2` }] },
      ),
    );
    expect(card.visibleText()).not.toContain("END");
    for (const button of screen.getAllByRole("button", { name: "Show all" })) button.click();
    return expect.poll(() => card.visibleText().match(/END/g)?.length).toBe(2);
  });
});

test("a very long text is shown folded, and opens for editing", () => {
  const body = "line\n".repeat(30_000);
  const card = showCard(proposal({ body }, { body: text }));
  expect(card.everything().length).toBeLessThan(5000);
  press("Body: Edit this long text");
  expect(control("Body")).toHaveFocus();
  fill("Body", `${body}end`);
  expect(card.approve()).toEqual({ body: `${body}end` });
});

test("tagged unions nested 30 deep are checked in full", () => {
  const self = { $ref: "#/$defs/Filter" };
  const variants = ["and", "or"].map((op) => object({ op: { const: op }, left: self }, ["op"]));
  const oneOf = [...variants, object({ op: { const: "is" }, value: { maxLength: 3 } }, ["op"])];
  const nest = (depth: number): object =>
    depth === 0 ? { op: "is", value: "x" } : { op: "or", left: nest(depth - 1) };
  const form = { properties: { filter: self }, $defs: { Filter: { oneOf } } };
  const card = showCard(proposal({ filter: nest(30) }, undefined, { form }));
  fill("Value", "long");
  expect(control("Value")).toHaveAccessibleDescription("Enter at most 3 characters.");
  fill("Value", "y");
  expect(JSON.stringify(card.approve())).toContain('"value":"y"');
});

describe("rules across fields", () => {
  const form = (rules: object) => ({
    form: { properties: { rush: { type: "boolean" }, reason: text, date: text }, ...rules },
  });

  test.each([
    { if: { properties: { rush: { const: true } } }, then: { required: ["reason"] } },
    { anyOf: [{ properties: { rush: { const: false } } }, { required: ["reason"] }] },
  ])("a field that becomes required blocks approval: %j", (rules) => {
    const card = showCard(proposal({ rush: false }, undefined, form(rules)));
    toggle("Rush");
    expect(card.approve()).toBeUndefined();
    unfold();
    fill("Reason", "Payroll");
    expect(card.approve()).toEqual({ rush: true, reason: "Payroll" });
  });

  test("dependentRequired brings the missing field out of its fold", () => {
    const rules = { dependentRequired: { date: ["reason"] } };
    showCard(proposal({ rush: true, date: "soon" }, undefined, form(rules)));
    expect(control("Reason")).toHaveAccessibleDescription("Enter a value.");
  });

  test("`not` marks the fields that cannot stand together", () => {
    const rules = { not: { required: ["reason", "date"] } };
    const card = showCard(proposal({ reason: "r" }, undefined, form(rules)));
    unfold();
    fill("Date", "soon");
    expect(control("Date")).toHaveAccessibleDescription(/not allowed together/);
    press("Remove Reason");
    expect(card.approve()).toEqual({ date: "soon" });
  });
});
