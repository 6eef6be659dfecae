import { sizeOf } from "./sizes.js";

/** In kB, gzipped, with styles and dependencies. They are set just over today's sizes. */
const BUDGETS: [name: string, subjects: string[], most: number][] = [
  ["Card", ["kit"], 91],
  ["Card and chat", ["kit", "kit-chat"], 140],
];

for (const [name, subjects, most] of BUDGETS) {
  const size = await sizeOf(...subjects);
  console.log(`${name}: ${size.toFixed(1)} kB of ${most}`);
  if (size > most) process.exitCode = 1;
}
