import { execFileSync } from "node:child_process";
import { CHAT_LIMITS } from "../../dist/chat/thread/chat-error.js";
import { LIMIT_CASES } from "../support/oversize.js";
import { median, printTable } from "./measure.js";

const HEAP_MB = 256;
const EVENT = { within: CHAT_LIMITS.event - 100, past: [CHAT_LIMITS.event, 100e6] };

function parseUnderCap(name: string, size: number): { ms: number; result: string } {
  const args = [`--max-old-space-size=${HEAP_MB}`, "--import", "tsx", "test/bench/refusal.ts"];
  return JSON.parse(execFileSync("node", [...args, name, String(size)], { encoding: "utf8" }));
}

/** How long a proposal or a chat's event takes just within each limit, and past it. */
export function showBounds() {
  const rows = Object.entries({ ...LIMIT_CASES, event: EVENT }).flatMap(
    ([name, { within, past }]) =>
      [within, ...past].map((size) => {
        const tries = Array.from({ length: Number(process.env.ROUNDS ?? 3) }, () =>
          parseUnderCap(name, size),
        );
        return [name, String(size), tries[0]!.result, median(tries.map(({ ms }) => ms))];
      }),
  );
  printTable(["Limit", "Size", "Result", `ms, in a ${HEAP_MB} MB heap`], rows);
}
