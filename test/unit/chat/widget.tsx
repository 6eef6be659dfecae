import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { ApprovalProvider } from "approval-card-kit";
import { ChatWidget, readOutcomeReport } from "../../../src/chat/index.js";
import type { ChatEvent, ChatWidgetProps, RunInput } from "../../../src/chat/index.js";
import { StrictMode } from "react";
import { expect } from "vitest";
import { run } from "./events.js";

/** Events, an error to throw, or a promise to wait for. */
export type Step = ChatEvent | Error | Promise<unknown>;

export function gate() {
  let open!: (value?: unknown) => void;
  const promise = new Promise((resolve) => (open = resolve));
  return { promise, open: (value?: unknown) => act(async () => open(value)) };
}

export const forever = new Promise(() => {});
export const composer = () => screen.getByRole<HTMLTextAreaElement>("textbox", { name: "Message" });
export const log = () => screen.getByRole("log");
export const states = () =>
  [...document.querySelectorAll<HTMLElement>("[data-approval-card]")].map(
    ({ dataset }) => dataset.state,
  );
/** Lets timers and renders follow one another a few times, however slow the machine is. */
export async function settle() {
  for (let turn = 0; turn < 6; turn++)
    await act(() => new Promise((resolve) => setTimeout(resolve)));
}

export const expectStates = (...wanted: string[]) =>
  waitFor(() => expect(states()).toEqual(wanted));

export async function send(text: string) {
  fireEvent.change(composer(), { target: { value: text } });
  fireEvent.keyDown(composer(), { key: "Enter" });
  await settle();
}

export async function click(name: string | RegExp, at = 0) {
  fireEvent.click(screen.getAllByRole("button", { name })[at]!);
  await settle();
}

/** Renders the widget in Strict Mode, over an agent that gives one of `replies` for each run. */
export function showChat(replies: Step[][], props: Partial<ChatWidgetProps> = {}) {
  const inputs: RunInput[] = [];
  const signals: AbortSignal[] = [];
  async function* transport(input: RunInput, { signal }: { signal: AbortSignal }) {
    signals.push(signal);
    for (const step of replies[inputs.push(input) - 1] ?? run()) {
      if (step instanceof Error) throw step;
      if (step instanceof Promise) await step;
      else yield step;
    }
  }
  const tree = ({ key, ...changes }: Partial<ChatWidgetProps> & { key?: string } = {}) => (
    <StrictMode>
      <ApprovalProvider>
        <ChatWidget key={key} transport={transport} {...props} {...changes} />
      </ApprovalProvider>
    </StrictMode>
  );
  const view = render(tree());
  return {
    inputs,
    signals,
    reports: () => inputs.at(-1)!.messages.flatMap((one) => readOutcomeReport(one) ?? []),
    unmount: view.unmount,
    async update(changes: Parameters<typeof tree>[0]) {
      view.rerender(tree(changes));
      await settle();
    },
  };
}
