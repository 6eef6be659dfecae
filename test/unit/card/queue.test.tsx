import { render, screen } from "@testing-library/react";
import { ApprovalProvider, ApprovalQueue, type ApprovalQueueProps } from "approval-card-kit";
import { StrictMode } from "react";
import { expect, test, vi } from "vitest";
import { inSeconds, wait } from "../../support/async.js";
import { fill, press, proposal } from "../../support/card.js";

const named = (title: string, more = {}) =>
  proposal({ n: 1 }, { n: { type: "integer", maximum: 9 } }, { approvalId: title, title, ...more });
const card = (name: string) => screen.getByRole("region", { name });
const states = () => screen.getAllByRole("region").map(({ dataset }) => dataset.state);

function showQueue(props: ApprovalQueueProps) {
  const tree = (changes = {}) => (
    <StrictMode>
      <ApprovalProvider onDiagnostic={() => {}}>
        <ApprovalQueue {...props} {...changes} />
      </ApprovalProvider>
    </StrictMode>
  );
  const { rerender } = render(tree());
  return (changes: Partial<ApprovalQueueProps>) => rerender(tree(changes));
}

test("cards are decided in any order, with a count of what is left", () => {
  const onDecision = vi.fn();
  const update = showQueue({ proposals: [named("A"), named("B"), named("B")], onDecision });
  expect(screen.getByText("2 requests left to decide")).toBeVisible();
  fill("N", "5", card("A"));
  press("Reject", card("B"));
  update({ proposals: [named("C"), named("A"), named("B")] });
  press("Approve", card("A"));
  expect(screen.getByText("1 request left to decide")).toBeVisible();
  expect(onDecision.mock.calls).toMatchObject([
    [{ approvalId: "B", action: "reject" }],
    [{ approvalId: "A", arguments: { n: 5 } }],
  ]);
});

test("a batch is held, can be undone, and goes once, with an outcome for each", () => {
  const onBatch = vi.fn(() => ({ A: { status: "completed" } }));
  const update = showQueue({ proposals: [named("A"), named("B")], onBatch });
  fill("N", "5", card("A"));
  press("Reject", card("A"));
  expect(card("A")).toHaveAttribute("data-state", "held");
  expect(card("A")).toHaveTextContent("Not sent yet");
  press("Undo", card("A"));
  press("Approve", card("A"));
  expect(onBatch).not.toHaveBeenCalled();
  press("Reject", card("B"));
  update({ proposals: [named("A"), named("B")] });
  expect(onBatch.mock.calls).toMatchObject([[[{ arguments: { n: 5 } }, { action: "reject" }]]]);
  expect(states()).toEqual(["completed", "rejected"]);
});

test("expired and invalid members do not hold a batch up", async () => {
  vi.useFakeTimers();
  const onBatch = vi.fn();
  const proposals = [
    named("A"),
    named("B", { expiresAt: inSeconds(900) }),
    named("C", { fields: 1 }),
  ];
  showQueue({ proposals, onBatch });
  press("Approve", card("A"));
  await wait(901_000);
  expect(onBatch.mock.calls).toMatchObject([[[{ approvalId: "A" }]]]);
  expect(states()).toEqual(["approved", "expired", "withdrawn"]);
});

test("a held approval that expires is not sent", async () => {
  vi.useFakeTimers();
  const onBatch = vi.fn();
  showQueue({ proposals: [named("A", { expiresAt: inSeconds(5) }), named("B")], onBatch });
  press("Approve", card("A"));
  await wait(6000);
  press("Approve", card("B"));
  expect(onBatch.mock.calls).toMatchObject([[[{ approvalId: "B" }]]]);
});

test("“Approve all” covers only what needs no closer look", () => {
  const onDecision = vi.fn();
  const others = [
    named("high", { risk: "high" }),
    named("unrated", { risk: null }),
    named("odd word", { risk: "minor" }),
    named("error", { arguments: { n: 10 } }),
    named("diagnostic", { expiresAt: "soon" }),
    named("disguise", { message: "\u202e" }),
    named("masked", { fields: [{ label: "Card", value: "4111111111111234", mask: "last4" }] }),
    named("mistyped"),
  ];
  showQueue({ proposals: [named("low", { risk: "low" }), ...others, named("medium")], onDecision });
  fill("N", "x", card("mistyped"));
  press("Approve all (2)");
  expect(onDecision.mock.calls.map(([{ approvalId }]) => approvalId)).toEqual(["low", "medium"]);
  expect(screen.queryByRole("button", { name: /Approve all/ })).toBeNull();
  expect(screen.getByText("8 requests left to decide")).toBeVisible();
});

test("a held approval is not sent once its proposal turns invalid", () => {
  const onBatch = vi.fn();
  const update = showQueue({ proposals: [named("A"), named("B")], onBatch });
  press("Approve", card("A"));
  update({ proposals: [named("A", { fields: [{ label: "N", value: 2 }] }), named("B")] });
  press("Approve", card("B"));
  expect(onBatch.mock.calls).toMatchObject([[[{ approvalId: "B" }]]]);
});

test("outcomes by id may come as JSON text", () => {
  showQueue({ proposals: [named("A")], onBatch: () => '{"A":{"status":"refused"}}' });
  press("Approve");
  expect(states()).toEqual(["refused"]);
});

test("an outcome for an id that two sources share is claimed by neither", () => {
  const proposals = ["cards", "loans"].map((source) => named("A", { source }));
  showQueue({ proposals, outcomes: { A: { status: "completed" } } });
  expect(states()).toEqual(["unknown", "unknown"]);
});

test("an empty queue shows nothing", () => {
  showQueue({ proposals: [] });
  expect(document.body).toHaveTextContent(/^$/);
});
