import type { Message } from "@ag-ui/core";
import type { ModelMessage } from "ai";
import { parse, stringify } from "lossless-json";

/** Keys of a tool's result that only the page has a use for. */
const BULKY = ["form", "fields", "preview"];

/** Reads a JSON object with every digit kept. Any other text gives `undefined`. */
export function readObject(text: string): Record<string, unknown> | undefined {
  try {
    return text.trimStart().startsWith("{") ? (parse(text) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

export function forModel(result: string): string {
  const object = readObject(result);
  if (!object) return result;
  for (const key of BULKY) delete object[key];
  return stringify(object) ?? result;
}

type Content = Extract<Message, { role: "user" }>["content"];

function textOf(content: Content = ""): string {
  if (typeof content === "string") return content;
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/**
 * The history as the model sees it. It comes from the browser, so its system messages are dropped.
 * The widget's report of a decision, with the person's changes, is among the user messages.
 */
export function toModelMessages(history: Message[]): ModelMessage[] {
  const results = new Map(
    history.flatMap((one) => (one.role === "tool" ? [[one.toolCallId, textOf(one.content)]] : [])),
  );
  return history.flatMap((message): ModelMessage[] => {
    if (message.role === "user") return [{ role: "user", content: textOf(message.content) }];
    if (message.role !== "assistant") return [];
    const calls = (message.toolCalls ?? []).flatMap((call): ModelMessage[] => {
      const result = results.get(call.id);
      // A run that was stopped leaves a call with no result, which providers refuse.
      if (result === undefined) return [];
      const ids = { toolCallId: call.id, toolName: call.function.name };
      const input = JSON.parse(
        readObject(call.function.arguments) ? call.function.arguments : "{}",
      );
      const output = { type: "text", value: forModel(result) } as const;
      return [
        { role: "assistant", content: [{ type: "tool-call", ...ids, input }] },
        { role: "tool", content: [{ type: "tool-result", ...ids, output }] },
      ];
    });
    return message.content ? [{ role: "assistant", content: message.content }, ...calls] : calls;
  });
}
