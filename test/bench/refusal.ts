import { overSse } from "../../dist/chat/thread/over-sse.js";
import { parseProposal } from "../../dist/core/index.js";
import { LIMIT_CASES } from "../support/oversize.js";

const CHUNK = 65_536;

function proposal(name: string, size: number) {
  const text = Buffer.from(LIMIT_CASES[name]!.make(size)).toString();
  return async () => {
    const { mode, diagnostics } = parseProposal(text);
    return diagnostics.at(-1)?.code ?? mode;
  };
}

/** One event of the chat's stream, in pieces as a network would give it. */
function event(size: number) {
  const bytes = Buffer.from(`data: {"type":"RAW","event":"${"x".repeat(size)}"}\n\n`);
  const pieces = Array.from({ length: Math.ceil(bytes.length / CHUNK) }, (_, at) =>
    bytes.subarray(at * CHUNK, (at + 1) * CHUNK),
  );
  const response = new Response((ReadableStream as any).from(pieces));
  const transport = overSse("/agent", { fetch: async () => response });
  return async () => {
    try {
      const events: any = transport({} as any, { keepAlive() {} } as any);
      return (await events.next()).value.type;
    } catch (error: any) {
      return error.code;
    }
  };
}

// One case in a process of its own, so that nothing is warm and the memory cap is the case's alone.
const [name = "", size] = process.argv.slice(2);
const read = name === "event" ? event(Number(size)) : proposal(name, Number(size));
const started = performance.now();
const result = await read();
console.log(JSON.stringify({ ms: performance.now() - started, result }));
