import { execFileSync } from "node:child_process";
import { median, printTable, type Bench } from "./measure.js";
import { flatProposal, times } from "./page/inputs.js";

const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** The whole command, Node's start included, on the built package. */
function timeCheck(payloads: number) {
  const input = times(payloads, (id) => flatProposal(8, id)).join("\n");
  const started = performance.now();
  execFileSync("node", ["dist/cli/main.js", "check", "-"], { input, maxBuffer: Infinity });
  return performance.now() - started;
}

/** Each feature at two sizes, ten times apart. */
export async function showScaling({ measure, features }: Bench) {
  const only = new RegExp(process.env.ONLY ?? "");
  const rows: (string | number)[][] = [];
  async function add(
    name: string,
    size: number,
    sample: (size: number) => Promise<{ ms: number; mb?: number }>,
  ) {
    if (!only.test(name)) return;
    const pairs = [];
    for (let round = 0; round < ROUNDS; round++)
      pairs.push([await sample(size), await sample(size * 10)]);
    const [small, large] = [0, 1].map((at) => median(pairs.map((pair) => pair[at]!.ms)));
    const growth = median(pairs.map(([few, many]) => many!.ms / few!.ms));
    rows.push([
      name,
      String(size),
      small!,
      large!,
      `${growth.toFixed(1)}×`,
      pairs[0]![1]!.mb ?? "",
    ]);
  }
  for (const [name, size, subject] of await features())
    await add(name, size, (n) => measure(subject, name, n));
  await add("check command: payloads", 300, async (size) => ({ ms: timeCheck(size) }));
  printTable(["Feature", "n", "n (ms)", "10n (ms)", "Growth", "Heap at 10n (MB)"], rows);
}
