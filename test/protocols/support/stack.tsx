import { fireEvent, render, waitFor, within } from "@testing-library/react";
import { StrictMode, type ReactElement } from "react";
import { expect, test } from "vitest";
import { ANA, BO, CY } from "./script.ts";

export const cards = () => [...document.querySelectorAll<HTMLElement>("[data-approval-card]")];

export const show = (element: ReactElement) => render(<StrictMode>{element}</StrictMode>);

export function reach(...states: string[]) {
  return waitFor(() => expect(cards().map((card) => card.dataset.state)).toEqual(states));
}

export function press(name: string | RegExp, at = 0) {
  fireEvent.click(within(cards()[at]).getByRole("button", { name }));
}

export const control = (label: string | RegExp, at = 0) =>
  within(cards()[at]).getByLabelText<HTMLInputElement>(label, {
    selector: "input, textarea, select",
  });

export function fill(label: string | RegExp, value: string, at = 0) {
  fireEvent.change(control(label, at), { target: { value } });
}

export interface Running {
  /** What the tool ran with, each time. */
  ran: unknown[];
  /** All that the agent or its model has been told, as text. */
  told: () => string;
  /** How many requests the server has had. */
  posts: () => number;
  /** Makes the server fail every later request. */
  breakDown: () => void;
}

interface Abilities {
  edits: boolean;
  /** A batch goes in one request. */
  isWhole: boolean;
}

/** The cases that every agent stack must pass. `start` has its model make the given calls. */
export function stackCases(start: (calls: object[]) => Promise<Running>, can: Abilities) {
  test("an approved call runs once, with its hidden argument", async () => {
    const { ran } = await start([ANA]);
    await reach("pending");
    expect(document.body.innerHTML).not.toContain("acct-7731");
    expect(ran).toEqual([]);
    const approve = within(cards()[0]).getByRole("button", { name: "Approve" });
    fireEvent.click(approve);
    fireEvent.click(approve);
    await reach("completed");
    expect(ran).toEqual([ANA]);
    expect(document.body.innerHTML).not.toContain("acct-7731");
  });

  test("a rejected call never runs, and the agent hears why", async () => {
    const { ran, told } = await start([ANA]);
    await reach("pending");
    press(/reason/i);
    fill(/^Reason/, "Wrong customer");
    press("Reject");
    await waitFor(() => expect(told()).toContain("Wrong customer"));
    await reach("rejected");
    expect(ran).toEqual([]);
  });

  test(can.edits ? "an edit is what runs" : "no edit is offered", async () => {
    const { ran } = await start([ANA]);
    await reach("pending");
    if (!can.edits) return expect(within(cards()[0]).queryAllByRole("textbox")).toEqual([]);
    fill("Recipient", "bo@example.com");
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([BO]);
    // The receipt shows the change.
    expect(cards()[0].textContent).toMatch(/ana@example\.com[^]*bo@example\.com|bo@[^]*ana@/);
    expect(cards()[0].textContent).not.toContain("have changed");
  });

  test("each call of a batch gets its own decision", async () => {
    const { ran, posts } = await start([ANA, BO, CY]);
    await reach("pending", "pending", "pending");
    if (can.edits) fill("Subject", "Edited", 2);
    press("Approve", 2);
    press("Reject", 1);
    if (can.isWhole) {
      await reach("pending", "held", "held");
      expect([posts(), ran]).toEqual([1, []]);
    }
    press("Approve", 0);
    await reach("completed", "rejected", "completed");
    expect(ran).toHaveLength(2);
    expect(ran).toEqual(
      expect.arrayContaining([ANA, can.edits ? { ...CY, subject: "Edited" } : CY]),
    );
    expect(posts()).toBe(can.isWhole ? 2 : 4);
  });

  test("two equal calls are two cards", async () => {
    const { ran } = await start([ANA, ANA]);
    await reach("pending", "pending");
    press("Reject", 0);
    press("Approve", 1);
    await reach("rejected", "completed");
    expect(ran).toEqual([ANA]);
  });

  test("a tool that throws leaves the outcome unknown", async () => {
    const { ran } = await start([{ ...ANA, subject: "fail" }]);
    await reach("pending");
    press("Approve");
    await reach("unknown");
    expect(ran).toHaveLength(1);
  });

  test("a result's message is not shown if it quotes a hidden argument", async () => {
    // Escaped, so that the subject's own row does not spell the id.
    const subject = '{"status":"completed","message":"Billed to \\u0061cct-7731"}';
    await start([{ ...ANA, subject }]);
    await reach("pending");
    press("Approve");
    await reach("completed");
    expect(document.body.innerHTML).not.toContain(ANA.accountId);
  });

  test("a failed request leaves the outcome unknown, and is not repeated", async () => {
    const { ran, posts, breakDown } = await start([ANA]);
    await reach("pending");
    breakDown();
    press("Approve");
    await reach("unknown");
    expect([posts(), ran]).toEqual([2, []]);
  });
}

/** Counts a server's requests, and can make it fail. */
export function metered(handle: (body: any) => Response | Promise<Response>) {
  const bodies: any[] = [];
  let isDown = false;
  return {
    bodies,
    posts: () => bodies.length,
    breakDown: () => void (isDown = true),
    async handle(this: void, request: Request) {
      bodies.push(await request.json());
      return isDown
        ? new Response("Bad gateway", { status: 502 })
        : handle(structuredClone(bodies.at(-1)));
    },
  };
}
