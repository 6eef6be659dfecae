import { act, cleanup, fireEvent, render } from "@testing-library/react";
import { ApprovalCard, ApprovalProvider, type Outcome } from "approval-card-kit";
import { STATES } from "approval-card-kit/core";
import fc from "fast-check";
import { StrictMode } from "react";
import { expect, test, vi } from "vitest";
import { inSeconds, laterReply, wait } from "../../support/async.js";
import { proposal } from "../../support/card.js";
import { runs } from "./arbitraries.js";

const LOST = Symbol("lost");
const RETRY = { status: "refused", retryable: true };
const PENDING = { status: "pending" };
const WORDS = STATES.map((status) => ({ status }));
const JUNK = [
  undefined,
  null,
  "<html>",
  7,
  {},
  { status: "ok" },
  { status: 200 },
  { status: null },
];
/** States that claim that something happened, or that nothing did. */
const CLAIMS = ["completed", "drafted", "awaiting-checker", "declined", "refused", "withdrawn"];

const reply = fc.oneof(
  fc.constantFrom<unknown>(LOST, RETRY, PENDING),
  fc.constantFrom<unknown>(...WORDS, ...JUNK),
);
const weighted = <Step,>(weight: number, arbitrary: fc.Arbitrary<Step>) => ({ weight, arbitrary });
const step = fc.oneof(
  weighted(
    6,
    fc.record({
      click: fc.constantFrom("approve", "approve", "check", "reject"),
      at: fc.nat(1),
      twice: fc.boolean(),
    }),
  ),
  weighted(4, fc.record({ answer: reply, at: fc.nat(3) })),
  weighted(1, fc.record({ record: fc.constantFrom<unknown>(undefined, RETRY, ...WORDS) })),
  weighted(
    2,
    fc.record({ change: fc.constantFrom("remount", "unmount", "message", "text", "edit") }),
  ),
  weighted(2, fc.record({ seconds: fc.constantFrom(1, 61, 61, 4000), isAsleep: fc.boolean() })),
);

/** Two cards for one proposal, and a model of what the server has really been told and has said. */
function createWorld() {
  const expiresAt = inSeconds(3600);
  const model = {
    permits: 1,
    inFlight: 0,
    sent: 0,
    said: new Set<string>(),
    faults: [] as string[],
  };
  const waiting: {
    reply: ReturnType<typeof laterReply>;
    reopens: (answer: unknown) => boolean;
    isDecision: boolean;
  }[] = [];
  const props = {
    key: 0,
    message: "first",
    isText: false,
    isMounted: true,
    outcome: undefined as unknown,
  };

  function onDecision() {
    if (model.permits-- < 1) model.faults.push("a second decision, with no reopening");
    if (Date.now() >= Date.parse(expiresAt)) model.faults.push("a decision after the deadline");
    const attempt = ++model.sent;
    model.inFlight++;
    model.said.clear();
    const later = laterReply();
    waiting.push({
      reply: later,
      isDecision: true,
      reopens: (answer) => answer === RETRY && attempt === model.sent,
    });
    return later.promise;
  }

  function onCheck() {
    const [attempt, hadSettled] = [model.sent, model.inFlight === 0];
    const later = laterReply();
    const reopens = (answer: any) =>
      answer?.status === "pending" && hadSettled && attempt === model.sent;
    waiting.push({ reply: later, isDecision: false, reopens });
    return later.promise;
  }

  function page() {
    const sent = proposal(
      { n: 1 },
      { n: { type: "integer" } },
      { expiresAt, message: props.message },
    );
    const card = (key: number) => (
      <ApprovalCard
        key={key}
        proposal={props.isText ? JSON.stringify(sent) : sent}
        outcome={props.outcome as Outcome}
      />
    );
    return (
      <StrictMode>
        <ApprovalProvider onDecision={onDecision} onCheck={onCheck}>
          {props.isMounted && [card(props.key), card(-1)]}
        </ApprovalProvider>
      </StrictMode>
    );
  }

  const { container, rerender } = render(page());
  const hear = (word: any) => model.said.add(word?.status);

  async function apply(action: any) {
    if (action.click) {
      const button = container.querySelectorAll(`[data-action="${action.click}"]`)[action.at];
      // In one act, so that the second click lands before React has redrawn.
      act(() =>
        [1, ...(action.twice ? [1] : [])].forEach(
          (detail) => button && fireEvent.click(button, { detail }),
        ),
      );
    } else if ("answer" in action) {
      const [call] = waiting.splice(action.at % (waiting.length || 1), 1);
      if (!call) return;
      if (call.isDecision) model.inFlight--;
      if (call.reopens(action.answer)) model.permits = 1;
      hear(action.answer);
      await (action.answer === LOST ? call.reply.fail() : call.reply.give(action.answer));
    } else if (action.seconds) {
      if (action.isAsleep) vi.setSystemTime(Date.now() + action.seconds * 1000);
      else await wait(action.seconds * 1000);
    } else {
      if ("record" in action) props.outcome = action.record;
      if (action.change === "remount") props.key++;
      if (action.change === "message") props.message += "!";
      if (action.change === "text") props.isText = !props.isText;
      const input = action.change === "edit" && container.querySelector("input");
      if (input) fireEvent.change(input, { target: { value: `${input.value}1` } });
      props.isMounted = action.change !== "unmount";
      if ("record" in action) hear(action.record);
      rerender(page());
    }
  }

  return {
    model,
    apply,
    cards: () => [...container.querySelectorAll<HTMLElement>("[data-approval-card]")],
  };
}

test("one decision unless the server reopens, and no claim without the server's word", async () => {
  vi.useFakeTimers();
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { minLength: 5, maxLength: 30, size: "max" }),
      async (steps) => {
        cleanup();
        const { model, apply, cards } = createWorld();
        for (const action of steps) {
          await apply(action);
          expect(model.faults).toEqual([]);
          if (model.sent > 1) seen.add("a second attempt");
          for (const { dataset, textContent } of cards()) {
            const state = dataset.state!;
            seen.add(state);
            if (CLAIMS.includes(state)) expect(model.said).toContain(state);
            if (textContent.includes("Done")) expect(model.said).toContain("completed");
            if (textContent.includes("Nothing was changed"))
              expect(model.said).toContain("refused");
            if (state === "pending") expect(model.permits).toBe(1);
            if (state === "expired" && model.permits < 1) expect(model.said).toContain("expired");
          }
        }
      },
    ),
    runs(300),
  );
  const reachable = STATES.filter((state) => state !== "held");
  expect([...seen]).toEqual(expect.arrayContaining([...reachable, "a second attempt"]));
}, 600_000);
