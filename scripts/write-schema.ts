import { mkdirSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { everyday } from "../stories/examples/everyday.js";
import { proposalSchema } from "./proposal-schema.js";

async function writeJsonFile(filepath: string, value: unknown): Promise<void> {
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(value), options));
}

mkdirSync("public/samples", { recursive: true });
await writeJsonFile("public/proposal.schema.json", proposalSchema());
for (const [name, { proposal }] of Object.entries(everyday)) {
  const file = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  await writeJsonFile(`public/samples/${file}.json`, proposal);
}
