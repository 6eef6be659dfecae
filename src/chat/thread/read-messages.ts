import { isObject } from "../../core/json/value.js";
import { ChatError } from "./chat-error.js";
import type { ChatMessage, Interrupt, ToolCall } from "./wire.js";

type Fields = Record<string, unknown>;

function unreadable(what: string): never {
  throw new ChatError("unreadable", `${what}.`);
}

/** A field that must be text. Skipping a bad one could change what a card shows. */
export function textField(fields: Fields, name: string): string {
  const value = fields[name];
  return typeof value === "string" ? value : unreadable(`"${name}" must be text`);
}

export function optionalText(fields: Fields, name: string): string | undefined {
  return fields[name] == null ? undefined : textField(fields, name);
}

/** Copies of the objects in a list, without the `null` that Java writes for whatever is unset. */
export function readObjects(list: unknown, name: string): Fields[] {
  if (!Array.isArray(list) || !list.every(isObject))
    unreadable(`"${name}" must be a list of objects`);
  return list.map((item) =>
    Object.fromEntries(Object.entries(item).filter(([, value]) => value !== null)),
  );
}

export function readMessages(list: unknown): ChatMessage[] {
  return readObjects(list, "messages").map((fields) => {
    const message = { ...fields, id: textField(fields, "id"), role: textField(fields, "role") };
    const calls = fields.toolCalls !== undefined && readObjects(fields.toolCalls, "toolCalls");
    return { ...message, ...(calls && { toolCalls: calls.map(readCall) }) } as ChatMessage;
  });
}

function readCall(fields: Fields): ToolCall {
  const called = isObject(fields.function) ? fields.function : {};
  return {
    ...fields,
    id: textField(fields, "id"),
    type: "function",
    function: { name: textField(called, "name"), arguments: textField(called, "arguments") },
  };
}

export function readInterruptList(list: unknown): Interrupt[] {
  const all = readObjects(list, "interrupts").map((fields): [string, Interrupt] => {
    optionalText(fields, "toolCallId");
    // A history can have one id several times, asked at different points of the thread.
    const key = JSON.stringify([textField(fields, "id"), fields.afterMessageId]);
    return [key, fields as unknown as Interrupt];
  });
  return [...new Map(all).values()];
}

/** The text of a message, whether it came whole or in parts. */
export function textOf({ content }: ChatMessage): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content
    .flatMap((part) => (isObject(part) && typeof part.text === "string" ? part.text : []))
    .join("\n");
}
