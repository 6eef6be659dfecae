import { LONGEST_TIMER_MS } from "../../adapters/shared/timers.js";
import { ChatError } from "./chat-error.js";
import type { ChatEvent, RunInput, Transport } from "./wire.js";

/** After the last event, the host gets this long to close the stream or begin another run. */
const GRACE_MS = 1000;

export interface RunOptions {
  transport: Transport;
  stallTimeout: number;
  /** May throw a `ChatError`, which ends the run. */
  onEvent: (event: ChatEvent) => void;
  /** Called once, and never before `startRun` has returned. */
  onEnd: (ending: Ending) => void;
}

export type Ending = "finished" | "stopped" | ChatError;

/** Reads one run to its end, however that comes. Gives a function that stops it. */
export function startRun(input: RunInput, options: RunOptions): () => void {
  const { transport, stallTimeout, onEvent, onEnd } = options;
  const controller = new AbortController();
  let hasEnded = false;
  let hasHeard = false;
  let isFinished = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function end(ending: Ending, isClosed = false): void {
    if (hasEnded) return;
    hasEnded = true;
    clearTimeout(timer);
    if (!isClosed) controller.abort();
    onEnd(isFinished ? "finished" : ending);
  }

  function wait(): void {
    clearTimeout(timer);
    if (hasEnded) return;
    timer = setTimeout(
      () => end(new ChatError("stalled", `Nothing came for ${stallTimeout} ms.`)),
      isFinished ? GRACE_MS : Math.min(stallTimeout, LONGEST_TIMER_MS),
    );
  }

  function keepAlive(): void {
    if (!isFinished) wait();
  }

  async function read(): Promise<void> {
    for await (const event of await transport(input, { signal: controller.signal, keepAlive })) {
      if (hasEnded) return;
      if (typeof (event as Partial<ChatEvent> | null)?.type !== "string")
        throw new ChatError("unreadable", "An event has no type.");
      if (isFinished && event.type !== "RUN_STARTED") continue;
      hasHeard = true;
      isFinished = false;
      onEvent(event);
      isFinished = event.type === "RUN_FINISHED";
      wait();
    }
  }

  wait();
  read().then(
    () => end(new ChatError("dropped", "The stream ended before RUN_FINISHED."), true),
    (cause: unknown) => {
      const code = hasHeard ? "dropped" : "network";
      end(cause instanceof ChatError ? cause : new ChatError(code, String(cause), { cause }));
    },
  );
  return () => end("stopped");
}
