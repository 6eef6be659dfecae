import { randomUUID } from "node:crypto";
import { createProposal, writeJson, type Proposal } from "approval-card-kit/core";
import * as z from "zod";
import type { Person } from "../people.ts";
import type { Db } from "./database.ts";
import { insertRow, type Stage } from "./ledger.ts";
import { recordsOf } from "./records.ts";
import type { Tool, WriteTool } from "./tool.ts";

export interface Context {
  db: Db;
  /** Every tool, the rare ones too. */
  tools: Tool[];
  /** From the request's headers. */
  person: Person;
  /** How long a card in the conversation stays open. */
  lifetimeMs: number;
  /** The QA panel's way in. */
  alter?: (proposal: Proposal) => Proposal;
}

interface Ask {
  tool: WriteTool;
  input: Record<string, unknown>;
  /** The name under which the model called it. A widget draws a proposal only for that name. */
  calledAs: string;
  /** The agent host routes a decision by the start of its id. */
  server: string;
  stage: Stage;
  parent?: string;
}

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Builds a proposal and stores it in the ledger. Nothing else is written. */
export function propose(context: Context, ask: Ask): Proposal {
  const { db, person, lifetimeMs, alter } = context;
  const { tool, input, stage, parent = null } = ask;
  const { fields, schema = tool.input } = tool.review(input, recordsOf(db, person.tenant));
  const id = `${ask.server}.${randomUUID()}`;
  const expiresAt = Date.now() + (stage === "chat" ? lifetimeMs : WEEK_MS);
  const visible = Object.keys(schema.shape).filter((key) => !tool.hidden.includes(key));
  const built = createProposal({
    approvalId: id,
    tool: ask.calledAs,
    title: tool.title,
    source: stage === "chat" ? "Assistant" : person.name,
    risk: tool.risk,
    effect: stage === "chat" ? tool.effect : "execute",
    schema: z.toJSONSchema(schema),
    arguments: input,
    fields,
    hidden: tool.hidden,
    // A checker who could edit would be a maker with no checker.
    editable: stage === "inbox" ? [] : visible,
    expiresAt: new Date(expiresAt),
  });
  const proposal = alter?.(built) ?? built;
  const owner = { tenant: person.tenant, maker: person.id };
  insertRow(db, {
    id,
    parent,
    ...owner,
    tool: tool.name,
    stage,
    expiresAt,
    proposal: writeJson(proposal),
  });
  return proposal;
}
