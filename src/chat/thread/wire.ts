import type { AgUiInterrupt, AgUiResume } from "../../adapters/ag-ui/types.js";

// The parts of AG-UI 1.0 that the chat reads and writes. The types of `@ag-ui/core` fit them.

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
  metadata?: Record<string, unknown>;
  encryptedValue?: string;
}

export interface ChatMessage {
  id: string;
  role: "user" | "assistant" | "tool" | "system" | "developer" | "reasoning" | "activity";
  /** Text, a list of parts, or an activity's object. */
  content?: unknown;
  name?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  error?: string;
  activityType?: string;
  metadata?: Record<string, unknown>;
  encryptedValue?: string;
  subagentRunId?: string;
}

export type Interrupt = AgUiInterrupt;
/** An interrupt in a history. */
export type StoredInterrupt = Interrupt & {
  /** The last message when it was raised. Its card is drawn there. Default: at its call, else last. */
  afterMessageId?: string;
  /** The text of a result of its call that says nothing of the outcome, such as "Awaiting approval". */
  staleResult?: string;
};
export type ResumeEntry = AgUiResume;

export interface ContextEntry {
  description: string;
  value: string;
}

/** AG-UI's `RunAgentInput`. */
export interface RunInput {
  threadId: string;
  runId: string;
  parentRunId?: string;
  protocolVersion: string;
  state: unknown;
  messages: ChatMessage[];
  tools: never[];
  context: ContextEntry[];
  forwardedProps: unknown;
  resume?: ResumeEntry[];
}

/** An AG-UI event. Its fields are checked as they are read. */
export interface ChatEvent {
  type: string;
  [field: string]: unknown;
}

export interface TransportOptions {
  /** Aborts when the person stops the run, or the run stalls. */
  signal: AbortSignal;
  /** Call it on a sign of life that is no event, to put off the stall timeout. */
  keepAlive: () => void;
}

type Events = AsyncIterable<ChatEvent> | Iterable<ChatEvent>;

/** Carries one run to the agent host and gives its events, ending with `RUN_FINISHED`. */
export type Transport = (input: RunInput, options: TransportOptions) => Events | Promise<Events>;

/** A thread as the host keeps it. */
export interface ChatHistory {
  /** A history that names another thread is never shown. */
  threadId?: string;
  messages: readonly ChatMessage[];
  /** Every interrupt so far, oldest first. */
  interrupts?: readonly StoredInterrupt[];
  /** The answers so far. An interrupt with no answer and no tool result is still waiting. */
  resume?: readonly ResumeEntry[];
  /** The run that raised the waiting interrupts. */
  runId?: string;
  /** The agent's shared state. */
  state?: unknown;
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP, as intranet portals can be. */
export function newId(): string {
  return "10000000-1000-4000-8000-100000000000".replace(/[018]/g, (digit) => {
    const [random = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (digit === "8" ? 8 + (random % 4) : random % 16).toString(16);
  });
}
