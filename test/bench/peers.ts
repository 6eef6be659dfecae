import { median, printTable, type Bench, type Measure, type Sample } from "./measure.js";
import { REPEATS } from "./page/peer-tasks.js";
import { sizeOf } from "./sizes.js";

const ROUNDS = Number(process.env.ROUNDS ?? 7);
const FORMS = ["kit", "rjsf", "json-forms", "plain"];

/** Samples by case, then by round. Each round starts with another case. */
async function rotate(measure: Measure, cases: Parameters<Measure>[]) {
  const samples: Sample[][] = cases.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const step of cases.keys()) {
      const at = (round + step) % cases.length;
      samples[at]!.push(await measure(...cases[at]!));
    }
  }
  return samples;
}

/** The median, over rounds, of the best rival's figure over ours. */
function ratio(ours: number[], ...rivals: number[][]) {
  const ratios = ours.map((own, round) => Math.min(...rivals.map((one) => one[round]!)) / own);
  return `${median(ratios).toFixed(1)}×`;
}

export async function compareSizes() {
  const row = async (name: string, ours: string[], ...peers: string[][]) => {
    const sizes = [];
    for (const subjects of [ours, ...peers]) sizes.push(await sizeOf(...subjects));
    return [name, ...sizes.flatMap((size, at) => (at ? [size, ratio([sizes[0]], [size])] : size))];
  };
  printTable(
    ["kB, gzipped", "Kit", "RJSF", "Ratio", "JSON Forms", "Ratio"],
    [
      await row("Card", ["kit"], ["rjsf"], ["json-forms"]),
      await row(
        "Card and chat; peers with assistant-ui",
        ["kit", "kit-chat"],
        ["rjsf", "assistant-ui"],
        ["json-forms", "assistant-ui"],
      ),
    ],
  );
}

export async function compareForms({ measure }: Bench) {
  const rows: (string | number)[][] = [];
  const add = (name: string, samples: Sample[][], pick: (sample: Sample) => number) => {
    const figures = samples.map((rounds) => rounds.map(pick));
    rows.push([name, ...figures.map(median), ratio(figures[0]!, figures[1]!, figures[2]!)]);
  };
  const all = (task: string, size: number) =>
    rotate(
      measure,
      FORMS.map((name) => [name, task, size]),
    );
  for (const fields of [8, 50]) {
    add(
      `Unseen schema to first keystroke, ${fields} fields (ms)`,
      await all("cold", fields),
      ({ ms }) => ms,
    );
  }
  for (const fields of [8, 50]) {
    const samples = await all("load and cold", fields);
    add(`The same, with loading the script, ${fields} fields (ms)`, samples, ({ ms }) => ms);
  }
  add("A keystroke among 500 fields (ms)", await all("keystroke", 500), ({ ms }) => ms / REPEATS);
  const mounts = await all("mount", 200);
  add("Mounting 200 cards (ms)", mounts, ({ ms }) => ms);
  add("Their heap (MB)", mounts, ({ mb }) => mb);
  printTable(["Measure", "Kit", "RJSF", "JSON Forms", "Plain inputs", "Best peer ÷ kit"], rows);
}

export async function compareChats({ measure }: Bench) {
  const cases = [10, 1000].flatMap((size) =>
    ["kit-chat", "assistant-ui"].map((name): Parameters<Measure> => [name, "token", size]),
  );
  const samples = await rotate(measure, cases);
  const [few, theirFew, many, theirMany] = samples.map((rounds) =>
    rounds.map(({ ms }) => ms / REPEATS),
  ) as [number[], number[], number[], number[]];
  printTable(
    ["A streamed token (ms)", "Kit", "assistant-ui", "Peer ÷ kit"],
    [
      ["After 10 messages", median(few), median(theirFew), ratio(few, theirFew)],
      ["After 1,000 messages", median(many), median(theirMany), ratio(many, theirMany)],
      ["1,000 ÷ 10", ratio(few, many), ratio(theirFew, theirMany), ""],
    ],
  );
}
