import { cleanup } from "@testing-library/react";
import { MODES, parseProposal, serializeDecision, verifyDecision } from "approval-card-kit/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import cases from "../../fixtures/cards.json" with { type: "json" };
import { showCard, unfold } from "../../support/card.js";
import { mutated, runs, SECRET, soundProposal } from "./arbitraries.js";

const examples = fc.constantFrom(
  ...cases.map(({ proposal }) => proposal).filter((one) => one && typeof one === "object"),
);
const damaged = mutated(fc.oneof(examples, soundProposal));

function expectNoAccident(input: unknown) {
  const { mode, diagnostics } = parseProposal(input);
  expect(MODES).toContain(mode);
  // An unforeseen error inside the parser comes out with no cause.
  expect(diagnostics.map(({ message }) => message)).not.toContain("The proposal cannot be read.");
  expect(Object.keys(Object.prototype)).toEqual([]);
}

test("parseProposal takes anything at all", () => {
  const anything = fc.oneof(fc.json(), fc.string(), fc.anything({ withBigInt: true }));
  fc.assert(fc.property(anything, expectNoAccident), runs(1000));
});

test("parseProposal takes damaged proposals, as objects and as text alike", () => {
  fc.assert(
    fc.property(damaged, (sent) => {
      expectNoAccident(sent);
      const { mode, diagnostics } = parseProposal(sent);
      fc.pre(!diagnostics.some(({ message }) => message.includes("JSON text")));
      expect(parseProposal(JSON.stringify(sent)).mode).toBe(mode);
    }),
    runs(2000),
  );
});

test("a damaged proposal draws, and comes back untouched or not at all", () => {
  fc.assert(
    fc.property(damaged, (sent: any) => {
      cleanup();
      const card = showCard(JSON.stringify(sent));
      unfold();
      expect(card.state()).toBeDefined();
      if (!card.approve()) return;
      const decision = serializeDecision(card.decisions[0]!);
      expect(JSON.stringify(JSON.parse(decision).arguments)).toBe(JSON.stringify(sent.arguments));
      const verdict = verifyDecision(JSON.stringify(sent), decision);
      expect(verdict.ok ? [] : verdict.errors.filter(({ code }) => code !== "expired")).toEqual([]);
    }),
    runs(150),
  );
});

test("a sound proposal needs no fallback, hides its hidden values, and comes back identical", () => {
  fc.assert(
    fc.property(soundProposal, (sent) => {
      cleanup();
      const card = showCard(sent);
      unfold();
      expect(card.diagnostics).toEqual([]);
      expect(card.everything()).not.toContain(SECRET);
      const approved = card.approve();
      expect(card.everything()).not.toContain(SECRET);
      if (approved) expect(JSON.stringify(approved)).toBe(JSON.stringify(sent.arguments));
      else expect(card.root().querySelector(".ack-error")).not.toBeNull();
    }),
    runs(100),
  );
});
