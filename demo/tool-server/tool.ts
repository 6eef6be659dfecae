import type { Effect, Entry, Risk } from "approval-card-kit/core";
import type * as z from "zod";
import type { Person, Role } from "../people.ts";
import type { Records } from "./records.ts";
import { Refusal } from "./refusal.ts";

interface Listing<Input extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  role: Role;
  input: Input;
}

interface ReadTool<Input extends z.ZodObject> extends Listing<Input> {
  /** `reference` is the same for every tenant. `record` reads a tenant's data, and is audited. */
  tier: "reference" | "record";
  read(input: z.infer<Input>, records: Records): object;
}

export interface WriteTool<Input extends z.ZodObject = z.ZodObject> extends Listing<Input> {
  tier: "write";
  effect: Effect;
  risk: Risk;
  /** Ids. They are never shown and cannot be changed; every other argument is editable. */
  hidden: string[];
  /** Looks up what the person should read, and the schema for this type of record. May refuse. */
  review(input: z.infer<Input>, records: Records): { fields: Entry[]; schema?: z.ZodObject };
  /** Runs in the same transaction as the ledger. Gives a sentence for the receipt. */
  write(input: z.infer<Input>, records: Records): string;
}

export type Tool<Input extends z.ZodObject = z.ZodObject> = ReadTool<Input> | WriteTool<Input>;

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool as Tool;

const TIERS = ["reference", "record", "write"];

/** The whole policy. It filters the list, and is asked again before a tool runs or writes. */
export function objection(person: Person, tool: Tool): string | undefined {
  if (!TIERS.includes(tool.tier)) return `${tool.name} has no tier, so it cannot be used.`;
  if (!person.roles.includes(tool.role)) return `This needs the ${tool.role} role.`;
  return undefined;
}

export function assertAllowed(person: Person, tool: Tool): void {
  const reason = objection(person, tool);
  if (reason) throw new Refusal(reason);
}
