import { createParser } from "eventsource-parser";
import { isDenied, type HttpOptions } from "../../core/decision/over-http.js";
import { nonBlank } from "../../core/form/fields/hints.js";
import { LIMITS } from "../../core/json/limits.js";
import { tryReadJson } from "../../core/json/read.js";
import { toPlain } from "../../core/json/spelling.js";
import { member } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { CHAT_LIMITS, ChatError, tooLarge } from "./chat-error.js";
import type { ChatEvent, Transport } from "./wire.js";

const LONGEST_ERROR_BODY = 10_000;

/** AG-UI over server-sent events: posts the run to `url`, and reads the reply. Nothing is retried. */
export function overSse(url: string | URL, options: HttpOptions = {}): Transport {
  return async function* (input, { signal, keepAlive }) {
    const { fetch: send = fetch } = options;
    const headers = await headersOf(options);
    headers.set("Accept", "text/event-stream");
    headers.set("Content-Type", "application/json");
    const init = { method: "POST", headers, body: writeJson(input), signal };
    const response = await send(String(url), init);
    if (!response.ok) throw await refusal(response);

    const waiting: string[] = [];
    const parser = createParser({
      maxBufferSize: CHAT_LIMITS.event,
      onEvent: ({ data }) => waiting.push(data),
      onError({ type }) {
        if (type === "max-buffer-size-exceeded") throw tooLarge();
      },
    });
    let isStream = /event-stream/i.test(response.headers.get("Content-Type") ?? "");
    let lastChunk = "";
    for await (const text of chunksOf(response)) {
      keepAlive();
      // The parser holds a final CR back in case LF follows, so the last event would never end.
      const unread = lastChunk.endsWith("\r") ? text.replace(/^\n/, "") : text;
      parser.feed(unread.endsWith("\r") ? `${unread}\n` : unread);
      lastChunk = text || lastChunk;
      isStream ||= waiting.length > 0;
      for (const data of waiting.splice(0)) if (!/^\s*(\[DONE\])?$/.test(data)) yield read(data);
    }
    if (!isStream) {
      const message = `${String(url)} did not answer with an event stream. Is it a login page?`;
      throw new ChatError("unreadable", message);
    }
  };
}

/** If they cannot be had, as when a token cannot be renewed, nothing has left: a card can open again. */
async function headersOf({ headers }: HttpOptions): Promise<Headers> {
  try {
    return new Headers(typeof headers === "function" ? await headers() : headers);
  } catch (cause) {
    throw new ChatError("unauthorized", `"headers" failed. ${String(cause)}`, { cause });
  }
}

async function* chunksOf({ body }: Response): AsyncGenerator<string> {
  // Safari cannot iterate a stream.
  const reader = body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
      yield decoder.decode(chunk.value, { stream: true });
  } catch (cause) {
    throw new ChatError("dropped", "The connection broke during the reply.", { cause });
  }
}

function read(data: string): ChatEvent {
  if (data.length > CHAT_LIMITS.event) throw tooLarge();
  let event: ChatEvent | null;
  try {
    event = JSON.parse(data) as ChatEvent | null;
  } catch {
    throw new ChatError("unreadable", "An event is not JSON.");
  }
  // An interrupt can carry a proposal, whose numbers must keep their digits.
  const exact = event?.type === "RUN_FINISHED" && tryReadJson(data, LIMITS.depth * 2);
  return (exact ? toPlain(exact) : event) as ChatEvent;
}

async function refusal(response: Response): Promise<ChatError> {
  const { status } = response;
  let body = "";
  if (/json/i.test(response.headers.get("Content-Type") ?? "")) {
    for await (const text of chunksOf(response))
      if ((body += text).length > LONGEST_ERROR_BODY) break;
  }
  const code = isDenied(response) ? "unauthorized" : "http";
  const detail = nonBlank(member(tryReadJson(body), "message"));
  return new ChatError(code, `The agent host answered ${status}.`, { status, detail });
}
