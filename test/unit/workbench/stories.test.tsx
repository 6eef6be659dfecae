import { cleanup, render, waitFor } from "@testing-library/react";
import { DIAGNOSTIC_CODES, MODES, RISKS, STATES } from "approval-card-kit/core";
import { beforeAll, describe, expect, test, vi } from "vitest";

// Spies on every control, so that a new one is missed here until a story draws it.
const controlFiles = import.meta.glob("../../../src/card/controls/*.tsx");
for (const path of Object.keys(controlFiles)) vi.doMock(path, { spy: true });
const { examples } = await import("../../../stories/examples.js");
const { Scenario } = await import("../../../stories/support/scenario.js");

const storyFiles = import.meta.glob(["../../../stories/*.stories.tsx", "!**/chat*"]);
const withStory = new Set<keyof typeof examples>();
for (const load of Object.values(storyFiles)) {
  for (const story of Object.values((await load()) as object)) {
    if (story.parameters?.example) withStory.add(story.parameters.example);
  }
}

const seen = new Map<string, { mode?: string; state?: string; risk?: string; codes: string[] }>();
const undrawn: string[] = [];
let controlCount = 0;

beforeAll(async () => {
  for (const name of withStory) {
    const codes: string[] = [];
    const { container } = render(
      <Scenario example={examples[name]} onDiagnostic={({ code }) => codes.push(code)} />,
    );
    await waitFor(() => expect(container.firstChild).toHaveAttribute("data-scenario", "ready"), {
      timeout: 10_000,
    });
    const { mode, state, risk } = container.querySelector<HTMLElement>(".ack-card")!.dataset;
    seen.set(name, { mode, state, risk, codes });
    cleanup();
  }
  for (const load of Object.values(controlFiles)) {
    for (const [name, part] of Object.entries((await load()) as object)) {
      if (!/(Control|Picker|Text)$/.test(name) || !vi.isMockFunction(part)) continue;
      controlCount++;
      if (part.mock.calls.length === 0) undrawn.push(name);
    }
  }
}, 120_000);

test.each(Object.entries(examples))("the story of %s shows what it says", (name, { expects }) => {
  expect(seen.get(name)).toMatchObject({
    mode: "editable",
    state: "pending",
    codes: [],
    ...expects,
  });
});

describe("a story shows", () => {
  const cards = () => [...seen.values()];

  test.each(STATES)("the state %s", (state) => {
    expect(cards().map((card) => card.state)).toContain(state);
  });

  test.each(MODES)("the mode %s", (mode) => {
    expect(cards().map((card) => card.mode)).toContain(mode);
  });

  test.each([...RISKS, "unrated"])("the risk %s", (risk) => {
    expect(cards().map((card) => card.risk)).toContain(risk);
  });

  test.each(DIAGNOSTIC_CODES)("the diagnostic %s", (code) => {
    expect(cards().flatMap((card) => card.codes)).toContain(code);
  });

  test("every control", () => {
    expect(controlCount).toBeGreaterThan(8);
    expect(undrawn).toEqual([]);
  });
});
