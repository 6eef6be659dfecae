import { act, screen } from "@testing-library/react";
import { ApprovalCard, ApprovalQueue } from "approval-card-kit";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { describe, expect, test, vi } from "vitest";
import cases from "../../fixtures/cards.json" with { type: "json" };
import { inSeconds } from "../../support/async.js";
import { press, proposal, showCard } from "../../support/card.js";

const warning = () => screen.queryByText(/invisible or direction-changing/);
const text = { type: "string" };

describe("disguised text", () => {
  test.each([
    ["a value", proposal({ a: "inv\u202efdp.exe" }, { a: text }), "U+202E"],
    ["a read-only value", proposal({ a: "ad\u200bmin" }, { a: { readOnly: true } }), "U+200B"],
    ["a nested key", proposal({ a: { "k\u2060": 1 } }, { a: { type: "object" } }), "U+2060"],
    ["a label", proposal({ a: "x" }, { a: { ...text, title: "To\u0007" } }), "U+0007"],
    ["a title", proposal({}, undefined, { title: "Pay\u2067" }), "U+2067"],
    ["a choice", proposal({ a: 1 }, { a: { oneOf: [{ const: 1, title: "A\u200d" }] } }), "U+200D"],
    ["tag characters", proposal({ a: "hi\u{e0041}" }, { a: text }), "U+E0041"],
  ])("in %s is marked, and sent unchanged", (_, sent, mark) => {
    const card = showCard(sent);
    expect(card.root()).toHaveTextContent(mark);
    expect(warning()).not.toBeNull();
    expect(card.approve()).toEqual(sent.arguments);
    expect(card.root()).toHaveTextContent(mark);
  });

  test.each(["র\u200d্যাব", "می\u200cخواهم", "👩\u200d💻 ❤\ufe0f", "葛\u{e0100}城", "a\tb\r\nc"])(
    "%j is left alone",
    (a) => {
      const card = showCard(proposal({ a }, { a: text }));
      expect([warning(), card.root().textContent.includes("U+")]).toEqual([null, false]);
    },
  );

  test("markup stays text", () => {
    const html = '<img src="x"><b>bold</b>';
    const more = {
      title: html,
      message: html,
      source: html,
      fields: [{ label: html, value: html }],
    };
    const card = showCard(proposal({}, undefined, more), {
      outcome: { status: "refused", message: html },
    });
    expect(card.root().querySelector("img, b")).toBeNull();
    expect(card.root().textContent.split(html)).toHaveLength(7);
  });
});

describe("bad input", () => {
  const circular: any = proposal({});
  circular.arguments.self = circular;
  const throwing = Object.defineProperty(proposal({}), "tool", {
    get() {
      throw new Error("no");
    },
  });

  test.each([
    [undefined, "not a JSON object"],
    ["", "empty"],
    ['{"a":', "cut short"],
    ['{"a":"b', "cut short"],
    ["<html>Sign in</html>", "not valid JSON"],
    ['{"a":1,}', "not valid JSON at position 7"],
    ['{"a":{"b":1,"b":2}}', "repeats with another value at position 13"],
    ["[]", "not a JSON object"],
    [() => {}, "JSON cannot carry"],
    [proposal({ a: NaN }), "JSON cannot carry"],
    [circular, "64 levels"],
    [throwing, "not JSON"],
    [{ ...proposal({}), tool: 7 }, '"tool" must be text'],
    ["[".repeat(1e6), "64 levels"],
  ])("%# gives a card that says what is wrong", (sent, cause) => {
    const card = showCard(sent);
    expect(card.root()).toHaveAttribute("data-mode", "invalid");
    expect(card.root().querySelector("[data-fallback]")).toHaveTextContent(cause);
    expect(card.root().querySelector('[data-action="approve"]')).toBeNull();
    expect(card.diagnostics).toHaveLength(1);
  });

  test.each([
    [{ type: "integer" }, "of type string, and the form expects number"],
    [{ enum: ["a", "b"] }, "not among the choices"],
    [{ format: "date" }, "not an RFC 3339 date"],
  ])("a value that does not fit %j names the cause", (a, cause) => {
    const { diagnostics } = showCard(proposal({ a: "soon" }, { a }));
    expect(diagnostics).toEqual([
      { code: "value-mismatch", path: ["arguments", "a"], message: `"A": The value is ${cause}.` },
    ]);
  });

  test("an invalid card with a readable id can be rejected", () => {
    const card = showCard({ ...proposal({}), arguments: "x" });
    press("Reject");
    expect(card.decisions).toMatchObject([{ approvalId: "ap-1", action: "reject" }]);
  });

  test("a diagnostic is reported once through a remount, though the handler is inline", () => {
    const card = showCard(proposal({}, undefined, { expiresAt: "soon" }));
    card.update({ key: "again" });
    expect(card.diagnostics).toMatchObject([{ code: "key-ignored" }]);
  });

  test("with no onDiagnostic, the console hears of it once", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    showCard("{", { onDiagnostic: undefined }).update({ locale: "de" });
    expect(warn.mock.calls).toEqual([[expect.stringContaining("proposal-invalid")]]);
  });
});

test("server rendering hydrates with no warning", async () => {
  const error = vi.spyOn(console, "error");
  const onRecoverableError = vi.fn();
  const shared = { onDecision() {}, onDiagnostic() {} };
  const timed = [60, -60].map((seconds) =>
    proposal({}, undefined, { approvalId: `in ${seconds}`, expiresAt: inSeconds(seconds) }),
  );
  const page = (
    <>
      {cases.map((one, at) => (
        <ApprovalCard key={at} proposal={one.proposal} {...shared} />
      ))}
      <ApprovalCard
        proposal={proposal({}, undefined, { approvalId: "done" })}
        outcome={{ status: "completed" }}
      />
      <ApprovalQueue proposals={timed} {...shared} />
    </>
  );
  const container = document.createElement("div");
  container.innerHTML = renderToString(page);
  expect(container.querySelector('[data-state="completed"]')).not.toBeNull();
  const root = await act(async () => hydrateRoot(container, page, { onRecoverableError }));
  expect(container.querySelectorAll('[data-state="expired"]')).toHaveLength(1);
  act(() => root.unmount());
  expect([error.mock.calls, onRecoverableError.mock.calls]).toEqual([[], []]);
});

test("server rendering shares nothing between requests", () => {
  const sent = proposal({}, undefined, { approvalId: "shared" });
  renderToString(<ApprovalCard proposal={sent} outcome={{ status: "completed" }} />);
  expect(renderToString(<ApprovalCard proposal={sent} />)).toContain('data-state="pending"');
});
