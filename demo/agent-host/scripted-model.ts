import { randomUUID } from "node:crypto";
import { simulateReadableStream, type LanguageModel } from "ai";
import { readObject } from "./model-view.ts";
import { script, type Call } from "./script.ts";

type Model = Extract<LanguageModel, { specificationVersion: "v4" }>;
type Options = Parameters<Model["doStream"]>[0];
type Part =
  Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer One> ? One : never;

/** Replays the script over this turn's tool results, up to its next call or its last word. */
function nextMove({ prompt, tools = [] }: Options): Call | string {
  const start = prompt.findLastIndex(({ role }) => role === "user");
  const asked = prompt[start];
  const parts = asked?.role === "user" ? asked.content : [];
  const moves = script(parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
  let move = moves.next();
  for (const message of prompt.slice(start)) {
    for (const part of message.role === "tool" ? message.content : []) {
      if (part.type !== "tool-result") continue;
      const text = "value" in part.output ? String(part.output.value as string) : "";
      if (!readObject(text)) return `That did not work. ${text.replace(/^Error: /, "")}`;
      move = moves.next(JSON.parse(text));
    }
  }
  const { done, value } = move;
  if (done || tools.some(({ name }) => name === value.tool)) return value;
  return "I have no tool for that just now. Your role may not allow it, or its server may be down.";
}

function partsOf(move: Call | string): Part[] {
  const finish = (unified: "stop" | "tool-calls"): Part => ({
    type: "finish",
    finishReason: { unified, raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
  });
  if (typeof move !== "string") {
    const call = {
      toolCallId: randomUUID(),
      toolName: move.tool,
      input: JSON.stringify(move.input),
    };
    return [{ type: "tool-call", ...call }, finish("tool-calls")];
  }
  const pieces = move.match(/.{1,24}/gsu) ?? [];
  const deltas = pieces.map((delta): Part => ({ type: "text-delta", id: "", delta }));
  return [{ type: "text-start", id: "" }, ...deltas, { type: "text-end", id: "" }, finish("stop")];
}

/** It sees only what a real model would, and goes through the same loop. */
export const scriptedModel: Model = {
  specificationVersion: "v4",
  provider: "demo",
  modelId: "scripted",
  supportedUrls: {},
  doGenerate: () => Promise.reject(new Error("The scripted model only streams.")),
  doStream: async (options) => ({
    stream: simulateReadableStream({ chunks: partsOf(nextMove(options)), chunkDelayInMs: 15 }),
  }),
};
