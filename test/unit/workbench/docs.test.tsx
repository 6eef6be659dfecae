import { readFileSync } from "node:fs";
import { fireEvent, render, screen } from "@testing-library/react";
import bn from "approval-card-kit/locales/bn";
import { describe, expect, test, vi } from "vitest";
import { controls } from "../../../stories/examples.js";
import { fill, proposal, showCard } from "../../support/card.js";
import { OwnCard } from "./recipes/own-card.js";

test("the first example of the getting-started page gives the decision that it prints", () => {
  const page = readFileSync("docs/getting-started.md", "utf8");
  const card = showCard(/const proposal = `([^`]+)`/.exec(page)![1]);
  expect(card.everything()).not.toContain("crd-55102");
  fill("Daily limit", "750");
  card.approve();
  expect(card.decisions).toEqual([JSON.parse(/```json([^`]+)```/.exec(page)![1]!)]);
  expect(card.diagnostics).toEqual([]);
});

test.each([
  [{ messages: bn }, /১,৫০০\.৫০/],
  [{ messages: bn, locale: "bn-BD-u-nu-latn" }, /1,500\.50/],
  [{ locale: "de-DE" }, /1\.500,50/],
])("numbers follow the language, or the locale over it: %#", (options, amount) => {
  showCard(controls.numbers.proposal, options);
  expect(screen.getByText(amount)).toBeVisible();
});

describe("the recipe for own markup", () => {
  const properties = {
    payee: { type: "object", properties: { name: { type: "string" } } },
    hub: { oneOf: [{ const: "hub-17", title: "Gallery" }] },
  };
  const values = { payee: { name: "Ada", id: "payee-9" }, hub: "hub-17" };

  test("is the one in the docs", () => {
    const recipe = readFileSync("test/unit/workbench/recipes/own-card.tsx", "utf8");
    expect(readFileSync("docs/customising.md", "utf8")).toContain(recipe);
  });

  test("keeps ids out of the page, and approves a critical request with an edit", () => {
    const onDecision = vi.fn();
    const sent = { ...proposal(values, properties), risk: "critical" };
    const { container } = render(<OwnCard proposal={sent} onDecision={onDecision} />);
    expect(container).toHaveTextContent("Hub: Gallery");
    expect(container.innerHTML).not.toMatch(/payee-9|hub-17/);
    fill("Name", "Grace");
    fill("Type approve", "approve");
    fireEvent.click(screen.getByRole("button", { name: "Approve" }));
    expect(onDecision.mock.calls[0]![0].arguments.payee).toEqual({ name: "Grace", id: "payee-9" });
  });

  test("says so when a request is invalid, and offers to reject it", () => {
    const sent = { ...proposal(values, properties), approvalId: "invalid", fields: 7 };
    render(<OwnCard proposal={sent} onDecision={() => {}} onDiagnostic={() => {}} />);
    expect(screen.getByText(/could not be read/)).toBeVisible();
    expect(screen.getAllByRole("button").map((one) => one.textContent)).toEqual(["Reject"]);
  });
});
