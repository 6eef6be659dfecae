import type { Tools } from "../../adapters/shared/approvals.js";
import type { Outcome } from "../../core/decision/outcome.js";
import type { HttpOptions } from "../../core/decision/over-http.js";
import type { CheckHandler, DecisionHandler, DecisionStore } from "../../core/decision/store.js";
import type { Diagnostic } from "../../core/proposal/diagnostic.js";
import { ChatError } from "./chat-error.js";
import { overSse } from "./over-sse.js";
import type { ChatHistory, ChatMessage, ContextEntry, Transport } from "./wire.js";

export type StoredThread = ChatHistory | readonly ChatMessage[] | null | undefined;
export type HistoryLoader = (
  threadId: string,
  options: { signal: AbortSignal },
) => StoredThread | Promise<StoredThread>;

/** What a host sets for a thread. Each is read when it is needed, so it may change at any time. */
export interface ThreadOptions extends HttpOptions {
  /** An AG-UI endpoint. Each run is posted to it, and answered with server-sent events. */
  url?: string | URL;
  /** In place of `url`, for an agent host that speaks something else. */
  transport?: Transport;
  /** Sent with each run, for instance to name the screen that the person is on. */
  context?: readonly ContextEntry[];
  /** Sent with each run, for the agent host. */
  forwardedProps?: unknown;
  /** Milliseconds of silence after which a run has stalled. Default: 120,000. */
  stallTimeout?: number;
  /** Schemas, labels, hidden keys and risk, by tool, for interrupts. A `title` also names its progress line. */
  tools?: Tools;
  /** What became of proposals, by approval id, from the server's own records. */
  outcomes?: Record<string, Outcome | string | null | undefined>;
  /** The thread to show. Default: the one that `history` names, else a new one. */
  threadId?: string;
  /** The thread's earlier messages, or a function that fetches them for `threadId`. */
  history?: StoredThread | HistoryLoader;
  /** Gets the id of each thread that the widget starts. */
  onThreadChange?: (threadId: string) => void;
  /** Gets what `history` needs to restore the thread, around each run and each decision. */
  onHistoryChange?: (history: ChatHistory & { threadId: string }) => void;
  /** Gets each failure that the person is shown. */
  onError?: (error: ChatError) => void;
}

export interface ThreadSettings extends ThreadOptions {
  onDecision?: DecisionHandler;
  onCheck?: CheckHandler;
  onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** The record that the cards drawn under this name use. */
  recordFor: (name: string) => { decisions: DecisionStore };
}

/** A fault in a host's listener is the host's to see, and must not leave a run half begun. */
export function callHost<Value>(
  listener: ((value: Value) => void) | undefined,
  value: Value,
): void {
  try {
    listener?.(value);
  } catch (error) {
    console.error(error);
  }
}

export function transportOf(options: ThreadOptions): Transport {
  const { transport, url } = options;
  if (transport) return transport;
  if (url) return overSse(url, options);
  return () => {
    const detail = 'The chat has neither a "url" nor a "transport".';
    throw new ChatError("network", detail, { detail });
  };
}
