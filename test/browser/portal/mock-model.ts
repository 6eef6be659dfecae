import { json } from "node:stream/consumers";
import { listen } from "../../support/browser.ts";

/** An OpenAI-compatible endpoint. The last user message says how it behaves. */
export async function startMockModel() {
  const requests: { path?: string; key?: string; body: any }[] = [];
  let stalled = 0;
  const server = await listen(async (request, response) => {
    const body: any = await json(request).catch(() => undefined);
    if (!body) return;
    const key = request.headers.authorization;
    requests.push({ path: request.url, key, body });
    const asked = body.messages.findLast(({ role }: any) => role === "user").content;
    if (asked === "fail") {
      const error = { message: `Incorrect API key: ${key}\n\u001b[2J` };
      return void response.writeHead(401).end(JSON.stringify({ error }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (delta: object, finish_reason: string | null = null) =>
      response.write(
        `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
      );
    if (asked === "stall") {
      stalled++;
      response.on("close", () => stalled--);
      return void send({ content: "Thinking" });
    }
    const [, name, input] = /^(?:call|loop) (\w+) (.*)/.exec(asked) ?? [];
    if (name && (asked.startsWith("loop") || body.messages.at(-1).role !== "tool")) {
      send({ content: "One moment." });
      // The same id every time, as some servers give.
      const call = {
        index: 0,
        id: "call_0",
        type: "function",
        function: { name, arguments: input },
      };
      send({ tool_calls: [call] }, "tool_calls");
    } else {
      send({ content: "Noted." }, "stop");
    }
    response.end("data: [DONE]\n\n");
  });
  return { ...server, requests, stalled: () => stalled };
}
