import { act, fireEvent, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { ApprovalCard } from "approval-card-kit";
import { describe, expect, test, vi } from "vitest";
import { inSeconds, laterReply, wait } from "../../support/async.js";
import { control, fill, press, proposal, showCard } from "../../support/card.js";

const form = { limit: { type: "integer" } };
const limit = (more = {}) => proposal({ cardId: "c-9", limit: 500 }, form, more);
const status = () => screen.getByRole("status").textContent;
const button = (name: string) => screen.queryByRole("button", { name });

describe("outcomes", () => {
  test.each([
    [undefined, "approved", "Approved"],
    [{ ok: true }, "approved", "Approved"],
    [{ status: "COMPLETED" }, "completed", "Done"],
    ['{"status":"drafted"}', "drafted", "Draft savedIt still has to be submitted."],
    [{ status: "AWAITING_CHECKER" }, "awaiting-checker", /^Sent to a checker/],
    [{ status: "declined" }, "declined", "Declined by the checker"],
    [{ status: "refused", message: "Frozen." }, "refused", "Refused. Nothing was changed.Frozen."],
    [{ status: "expired" }, "expired", /no longer open/],
    [{ status: "withdrawn" }, "withdrawn", /no longer open/],
    [{ status: "success" }, "unknown", /Check before trying again/],
    [{ status: "pending" }, "unknown", /Check before trying again/],
    [{ status: 500 }, "unknown", /Check before trying again/],
  ])("a reply of %j gives %s", async (reply, state, words) => {
    const server = laterReply();
    const card = showCard(limit(), { onDecision: () => server.promise });
    card.approve();
    expect([card.state(), status()]).toEqual(["submitting", "Sending…"]);
    await server.give(reply);
    expect(card.state()).toBe(state);
    expect(status()).toEqual(typeof words === "string" ? words : expect.stringMatching(words));
    expect(button("Approve")).toBeNull();
  });

  test.each([
    ["execute", "Approve"],
    ["draft", "Save draft"],
    ["maker-checker", "Send to checker"],
  ])("the button for %s says %s", (effect, name) => {
    showCard(limit({ effect }));
    expect(button(name)).toHaveAttribute("data-action", "approve");
  });

  test("a rejection carries its reason, and no edits", () => {
    const card = showCard(limit());
    fill("Limit", "not a number");
    press("Add a reason");
    fill("Reason for rejecting (optional)", "Too high");
    press("Reject");
    expect(card.decisions).toEqual([
      { approvalId: "ap-1", tool: "updateRecord", action: "reject", reason: "Too high" },
    ]);
    expect([card.state(), status()]).toEqual(["rejected", "RejectedReason: Too high"]);
  });

  test("Dismiss appears only where it is on offer", () => {
    const card = showCard(limit());
    expect(button("Dismiss")).toBeNull();
    card.update({ proposal: limit({ offers: ["approve", "dismiss"] }) });
    expect(button("Reject")).toBeNull();
    press("Dismiss");
    expect(card.state()).toBe("dismissed");
  });

  test("with no handler the card is for viewing", () => {
    render(<ApprovalCard proposal={limit()} />);
    expect(screen.getByText("Approval is not available here.")).toBeVisible();
    expect(document.querySelector("button, input")).toBeNull();
  });

  test("field errors reopen the card with its edits, and clear when the value changes", () => {
    const fieldErrors = [{ path: ["limit"], message: "Over your desk's limit." }];
    const card = showCard(limit(), { onDecision: () => ({ status: "refused", fieldErrors }) });
    fill("Limit", "900");
    card.approve();
    expect(card.state()).toBe("pending");
    expect(control("Limit")).toHaveValue("900");
    expect(control("Limit")).toHaveAccessibleDescription("Over your desk's limit.");
    fill("Limit", "700");
    expect(control("Limit")).toBeValid();
    expect(card.approve()).toMatchObject({ limit: 700 });
  });

  test("a field error does not give a hidden value away", () => {
    const fieldErrors = [{ path: ["cardId"], message: "Card c-9 is closed." }];
    const card = showCard(limit(), { onDecision: () => ({ status: "refused", fieldErrors }) });
    card.approve();
    expect(card.everything()).not.toContain("c-9");
    expect(card.root().querySelector(".ack-error")).not.toBeNull();
  });
});

describe("receipts", () => {
  test("keep the change after an edit, and after a reload", () => {
    const card = showCard(limit());
    fill("Limit", "800");
    const ran = card.approve();
    expect(card.visibleText()).toContain("500 → 800");
    card.unmount();
    const restored = showCard(limit(), { outcome: { status: "completed", arguments: ran } });
    expect(restored.visibleText()).toContain("500 → 800");
    expect(restored.everything()).not.toMatch(/c-9|as proposed/);
  });

  test("say so when the server did not say what ran", () => {
    showCard(limit(), { outcome: { status: "completed" } });
    expect(status()).toContain("as proposed");
  });

  test("link a reference only by a web address", () => {
    const outcome = (url: string) => ({ status: "drafted", reference: { label: "D-1", url } });
    const card = showCard(limit(), { outcome: outcome("/drafts/1") });
    expect(screen.getByRole("link", { name: "D-1" })).toHaveAttribute("href", "/drafts/1");
    card.update({ outcome: outcome(" javascript:alert(1)") });
    expect(screen.queryByRole("link")).toBeNull();
  });

  test("follow the checker, and never reopen by the outcome prop", () => {
    const card = showCard(limit(), { outcome: { status: "awaiting-checker" } });
    card.update({ outcome: { status: "pending" } });
    card.update({ outcome: undefined });
    card.update({ outcome: { status: "refused", retryable: true } });
    expect(card.state()).not.toBe("pending");
    card.update({ outcome: { status: "completed" } });
    expect(card.state()).toBe("completed");
  });
});

describe("an unknown outcome", () => {
  test("follows a throw, and only the server's `pending` reopens it", async () => {
    const onCheck = vi
      .fn()
      .mockRejectedValueOnce(new Error())
      .mockResolvedValue({ status: "pending" });
    const card = showCard(limit(), { onDecision: () => Promise.reject(new Error()), onCheck });
    fill("Limit", "800");
    await act(async () => card.approve());
    expect(card.state()).toBe("unknown");
    await act(async () => press("Check status"));
    expect(card.state()).toBe("unknown");
    await act(async () => press("Check status"));
    expect(control("Limit")).toHaveValue("800");
    expect(onCheck.mock.calls).toEqual([["ap-1"], ["ap-1"]]);
    expect(card.decisions).toHaveLength(1);
  });

  test("follows 60 s of silence, stays shut while the attempt may run, and takes a late reply", async () => {
    vi.useFakeTimers();
    const server = laterReply();
    const onCheck = () => ({ status: "pending" });
    const card = showCard(limit(), { onDecision: () => server.promise, onCheck });
    card.approve();
    await wait(59_000);
    expect(card.state()).toBe("submitting");
    await wait(1000);
    press("Check status");
    expect(card.state()).toBe("unknown");
    await server.give({ status: "completed" });
    expect([card.state(), card.decisions.length]).toEqual(["completed", 1]);
  });
});

describe("one decision", () => {
  test("from two cards with no provider, and after a remount", () => {
    const onDecision = vi.fn();
    const sent = limit({ approvalId: "twice" });
    const cards = [sent, JSON.stringify(sent)].map((one, at) => (
      <ApprovalCard key={at} proposal={one} onDecision={onDecision} />
    ));
    const { unmount } = render(cards);
    const both = screen.getAllByRole("button", { name: "Approve" });
    act(() => both.forEach((one) => one.click()));
    unmount();
    render(cards);
    expect(button("Approve")).toBeNull();
    expect(onDecision).toHaveBeenCalledOnce();
  });

  test("edits survive a remount and a new message, and not new arguments", () => {
    const card = showCard(limit());
    fill("Limit", "800");
    card.update({ key: "again", proposal: limit({ message: "Updated." }) });
    expect(control("Limit")).toHaveValue("800");
    card.update({ key: "again", proposal: limit({ arguments: { cardId: "c-8", limit: 500 } }) });
    expect(control("Limit")).toHaveValue("500");
    expect(screen.getByRole("alert")).toHaveTextContent("discarded");
  });

  test("the second half of a double click misses the card that took the first one's place", () => {
    const card = showCard(limit());
    fireEvent.click(button("Approve")!, { detail: 1 });
    card.update({ proposal: limit({ approvalId: "ap-2" }) });
    fireEvent.click(button("Approve")!, { detail: 2 });
    expect([card.state(), card.decisions.length]).toEqual(["pending", 1]);
  });
});

describe("expiry", () => {
  test("counts down near the end, even from months away", async () => {
    vi.useFakeTimers();
    const days = 90 * 86_400;
    const card = showCard(limit({ expiresAt: inSeconds(days) }));
    await wait(1000);
    expect([card.state(), screen.queryByRole("timer")]).toEqual(["pending", null]);
    vi.setSystemTime(Date.now() + (days - 121) * 1000);
    await wait(30_000);
    expect(screen.getByRole("timer")).toHaveTextContent("Expires in 1:30");
    await wait(90_000);
    expect(card.state()).toBe("expired");
  });

  test("is checked on the click, right after the laptop slept", () => {
    vi.useFakeTimers();
    const card = showCard(limit({ expiresAt: inSeconds(3600) }));
    vi.setSystemTime(Date.now() + 7_200_000);
    card.approve();
    expect([card.state(), card.decisions]).toEqual(["expired", []]);
  });

  test("does not close a card whose approval has left", async () => {
    vi.useFakeTimers();
    const card = showCard(limit({ expiresAt: inSeconds(5) }), {
      onDecision: () => laterReply().promise,
    });
    card.approve();
    await wait(10_000);
    expect(card.state()).toBe("submitting");
  });
});

describe("friction", () => {
  test("a critical approval needs the typed word, and a rejection does not", () => {
    const card = showCard(limit({ risk: "CRITICAL" }));
    expect(card.approve()).toBeUndefined();
    expect(control("Type approve to confirm")).toHaveFocus();
    fill("Type approve to confirm", " Ａpprove");
    expect(card.approve()).toBeDefined();
    card.update({ proposal: limit({ risk: "critical", approvalId: "ap-2" }) });
    press("Reject");
    expect(card.state()).toBe("rejected");
  });

  test("Enter in a field and Escape decide nothing, nor submit a host's form", async () => {
    const [onSubmit, onDecision] = [vi.fn(), vi.fn()];
    render(
      <form onSubmit={onSubmit}>
        <ApprovalCard proposal={limit({ approvalId: "keys" })} onDecision={onDecision} />
      </form>,
    );
    await userEvent.type(control("Limit"), "1{Enter}{Escape}");
    expect([onSubmit.mock.calls, onDecision.mock.calls]).toEqual([[], []]);
  });

  test("an arriving card takes no focus, and is announced once", async () => {
    vi.useFakeTimers();
    const card = showCard(limit());
    await wait(500);
    expect(document.body).toHaveFocus();
    expect(screen.getByText("Approval needed: Update record")).toHaveAttribute("aria-live");
    card.update({ key: "again" });
    await wait(500);
    expect(screen.queryByText(/Approval needed/)).toBeNull();
  });
});
