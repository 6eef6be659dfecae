import { CANCELLED_TEXT, LOST_TEXT } from "../shared/decisions.js";
import { get, listOf, textAt } from "../shared/loose.js";

export interface PastCall {
  name: unknown;
  args: unknown;
  result?: unknown;
}

/** One message in which the model made calls. */
export interface Turn {
  id?: string;
  calls: Map<string | undefined, PastCall>;
}

/** Reads messages as objects, or as `JSON.stringify` writes them. */
export function readTurns(messages: unknown): Turn[] {
  const turns: Turn[] = [];
  for (const each of listOf(messages)) {
    const message = get(each, "kwargs") ?? each;
    const calls = listOf(get(message, "tool_calls")).map(
      (call) => [textAt(call, "id"), { name: get(call, "name"), args: get(call, "args") }] as const,
    );
    if (calls.length > 0) turns.push({ id: textAt(message, "id"), calls: new Map(calls) });
    const callId = textAt(message, "tool_call_id");
    const answered = callId && turns.at(-1)?.calls.get(callId);
    if (answered) answered.result = message;
  }
  return turns;
}

/** The parts of what `getState` gives that `closeOpenCalls` reads. */
export interface LangChainState<Message> {
  values: { messages?: readonly Message[] };
  tasks: readonly { interrupts: readonly unknown[] }[];
}

/** A type alias, because LangChain's plain form of a message has an index signature. */
type ClosingMessage = { role: "tool"; tool_call_id: string; content: string; status: "error" };

/**
 * On the server: the messages to put before a new one. Providers refuse a history in which a call
 * has no result, so each call that still waits is cancelled.
 */
export function closeOpenCalls<Message = never>({
  values: { messages = [] },
  tasks,
}: LangChainState<Message>): (Message | ClosingMessage)[] {
  const tail = messages.slice(messages.findLastIndex((one) => !textAt(one, "tool_call_id")));
  const content = tasks.some(({ interrupts }) => interrupts.length > 0)
    ? CANCELLED_TEXT
    : LOST_TEXT;
  const closing = [...(readTurns(tail)[0]?.calls ?? [])].flatMap(
    ([id, { result }]): ClosingMessage[] =>
      id && !result ? [{ role: "tool", tool_call_id: id, content, status: "error" }] : [],
  );
  // Results that came during the pause are repeated, because new input would discard them.
  return closing.length > 0 ? [...tail.slice(1), ...closing] : [];
}
