import { readFileSync } from "node:fs";
import { screen } from "@testing-library/react";
import bn from "approval-card-kit/locales/bn";
import { expect, test } from "vitest";
import { controls } from "../../../stories/examples.js";
import { fill, showCard } from "../../support/card.js";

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
