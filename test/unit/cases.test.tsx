import { parseProposal, serializeDecision, verifyDecision } from "approval-card-kit/core";
import { expect, test } from "vitest";
import cases from "../fixtures/cards.json" with { type: "json" };
import { choose, fill, showCard, toggle, unfold } from "../support/card.js";

test.each(cases as any[])("$name", (example) => {
  const { proposal, locale, mode, shows = [], hides = [], steps = [] } = example;
  const untouched = structuredClone(proposal);
  const card = showCard(proposal, { locale });
  const expectHidden = () => {
    for (const text of hides) expect(card.everything()).not.toContain(text);
  };

  expect(parseProposal(proposal).mode).toBe(mode);
  expect(card.root()).toHaveAttribute("data-mode", mode);
  expect(card.diagnostics.map(({ code }) => code).sort()).toEqual(example.diagnostics);
  expect(card.root().querySelector("[data-fallback]") !== null).toBe(
    example.diagnostics.length > 0,
  );
  for (const text of shows) expect(card.visibleText()).toContain(text);
  expectHidden();

  unfold();
  for (const [action, label, text] of steps) {
    if (action === "fill") fill(label, text);
    else if (action === "choose") choose(label, text);
    else toggle(label);
  }
  expectHidden();
  const sent = card.approve();
  expectHidden();
  expect(proposal).toEqual(untouched);

  if (example.arguments === "blocked") {
    expect(card.decisions).toEqual([]);
    return;
  }
  const text = serializeDecision(card.decisions[0]!);
  if (example.arguments)
    expect(sent).toEqual(
      example.arguments === "unchanged" ? proposal.arguments : example.arguments,
    );
  if (example.serialized) expect(text).toContain(example.serialized);
  const isRefusedByRule =
    example.diagnostics.includes("rule-skipped") || proposal.expiresAt === "soon";
  expect(verifyDecision(proposal, text).ok).toBe(!isRefusedByRule);
});
