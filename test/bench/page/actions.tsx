import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";

export const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

export async function until(holds: () => unknown) {
  const started = performance.now();
  do {
    await frame();
    if (performance.now() - started > 60_000) throw new Error(`Never held: ${String(holds)}`);
  } while (!holds());
}

export function mount(page: ReactNode) {
  const root = createRoot(document.body.appendChild(document.createElement("main")));
  root.render(page);
  return root;
}

/** Changes a control's text as typing would. */
export function enter(input: HTMLInputElement | HTMLTextAreaElement, text: string) {
  Reflect.set(Object.getPrototypeOf(input), "value", text, input);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Sends a message from a chat's composer. */
export async function send() {
  const composer = document.querySelector("textarea")!;
  enter(composer, "Go on");
  await frame();
  composer.dispatchEvent(
    new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
  );
}

/** A reply that the benchmark feeds, a token in each frame. */
export function createReply() {
  const { readable, writable } = new TransformStream<string, string>();
  const writer = writable.getWriter();
  return {
    reply: readable as unknown as AsyncIterable<string>,
    stream: async (tokens: string[]) => {
      for (const token of tokens) {
        await writer.write(token);
        await frame();
      }
    },
  };
}

/** A task prepares its page, and gives the part to be timed. */
export type Task = (subject: any, size: number) => Promise<() => Promise<unknown>>;

/** A task with its smaller size. The larger is ten times that. */
export type Feature = [name: string, size: number, task: Task, subject?: string];
