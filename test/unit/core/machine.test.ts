import { expect, test } from "vitest";
import { advance, NOT_STARTED, type Progress } from "../../../src/core/decision/machine.js";

const decision = { approvalId: "ap-1", tool: "t", action: "approve", arguments: {}, changes: [] };

/** Plays steps such as `reply:completed`. The word `retry` is a retryable refusal. */
function play(script: string) {
  return script.split(" ").reduce((progress: Progress, step) => {
    const [type, status] = step.split(":");
    const outcome =
      status === "retry" ? { status: "refused", retryable: true } : status && { status };
    return advance(progress, {
      type,
      outcome,
      decision,
      attempt: progress.attempt,
      asked: progress,
    } as any);
  }, NOT_STARTED);
}

test.each([
  // A poll can still carry the refusal of the first attempt.
  ["send reply:retry send record:retry", "submitting"],
  ["send reply:retry send record:retry reply:unknown", "unknown"],
  ["send reply:retry send record:retry reply", "approved"],
  ["send reply:retry send timeout checked:retry", "unknown"],
  ["send record:refused reply:awaiting-checker", "awaiting-checker"],
  ["send record:expired", "unknown"],
  ["send record:expired reply:completed", "completed"],
  ["send reply:unknown record:expired record:awaiting-checker", "awaiting-checker"],
  ["send record:withdrawn reply:retry", "withdrawn"],
  ["send record:withdrawn reply:unknown checked:pending", "withdrawn"],
  ["send reply:drafted record:awaiting-checker", "awaiting-checker"],
  ["send record:awaiting-checker reply:drafted", "awaiting-checker"],
  ["send record:awaiting-checker record:expired reply:awaiting-checker", "expired"],
  ["send record:declined reply:awaiting-checker", "declined"],
  ["send reply:completed record:refused", "completed"],
])("%s ends %s", (script, state) => {
  expect(play(script).state).toBe(state);
});

test("refused arguments are not taken for what ran", () => {
  const outcome = { status: "refused", retryable: true, arguments: { amount: 9000 } } as const;
  const refused = advance(NOT_STARTED, { type: "record", outcome });
  const done = advance(refused, { type: "record", outcome: { status: "completed" } });
  expect(done.outcome).toEqual({ status: "completed" });
});
