import { verifyDecision, writeJson } from "approval-card-kit/core";
import type { Entry, FieldError, Outcome, Proposal } from "approval-card-kit/core";
import * as z from "zod";
import { linkTo, MENU } from "../menu.ts";
import { audit } from "./audit.ts";
import { findRow, markChecked, settle, type LedgerRow, type Stage } from "./ledger.ts";
import { propose, type Context } from "./propose.ts";
import { recordsOf } from "./records.ts";
import { Refusal } from "./refusal.ts";
import { assertAllowed } from "./tool.ts";

export interface Reply {
  code: number;
  outcome: Outcome;
}

const envelope = z.object({
  approvalId: z.string().max(100),
  action: z.enum(["approve", "reject"]),
  reason: z.string().max(2000).optional(),
});

const NOT_FOUND = "You have no such request.";
const REJECTED = { chat: "rejected", drafts: "withdrawn", inbox: "declined" } as const;

/**
 * Takes a decision as JSON text. The look-up, the write and the outcome are one transaction, which
 * is what makes a decision single use: through copies, crashes and a second server process.
 */
export function decide(context: Context, stage: Stage, text: string, receivedAt: number): Reply {
  const { db, person } = context;
  const sent = readEnvelope(text);
  if (typeof sent === "string") {
    return { code: 400, outcome: { status: "refused", retryable: true, message: sent } };
  }
  return db.transaction(() => {
    const row = findRow(db, person, stage, sent.approvalId);
    const refuse = (code: number, message: string, more?: Partial<Outcome>): Reply => {
      const about = { tool: row?.tool ?? "", approvalId: row?.parent ?? row?.id };
      const who = { tenant: person.tenant, user: person.id };
      audit(db, { ...who, ...about, event: "refused", detail: { message } });
      return { code, outcome: { status: "refused", ...more, message } };
    };
    if (!row) return refuse(404, NOT_FOUND);
    // The copy is turned away, but "refused" would tell the person that nothing was changed.
    if (row.outcome) {
      const message = "This request was already closed, so this decision was refused.";
      return refuse(409, message, JSON.parse(row.outcome) as Outcome);
    }
    if (stage === "inbox" && row.maker === person.id) {
      return refuse(403, "Another person must check your request.");
    }
    if (receivedAt < row.checkedAt) {
      return refuse(409, "This decision arrived too late.", { retryable: true });
    }

    const close = (code: number, outcome: Outcome): Reply => {
      const stamp = { decidedBy: person.name, decidedAt: new Date().toISOString() };
      return { code, outcome: settle(db, row, person.id, { ...outcome, ...stamp }) };
    };
    if (sent.action === "reject") {
      // The first card's receipt keeps the edits that were sent on.
      const asked = row.parent ? (JSON.parse(row.proposal) as Proposal).arguments : undefined;
      return close(200, { status: REJECTED[stage], message: sent.reason, arguments: asked });
    }
    db.run("SAVEPOINT approval");
    try {
      return close(200, approve(context, row, text));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      db.run("ROLLBACK TO approval");
      return error.retry
        ? refuse(422, error.message, { ...error.retry, retryable: true })
        : close(422, { status: "refused", message: error.message });
    }
  });
}

function readEnvelope(text: string): z.infer<typeof envelope> | string {
  try {
    return envelope.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
    return `The decision cannot be read. ${cause}`;
  }
}

function approve(context: Context, row: LedgerRow, text: string): Outcome {
  const { db, person, tools } = context;
  const tool = tools.find(({ name }) => name === row.tool);
  if (tool?.tier !== "write") throw new Refusal("This action is no longer offered.");
  // A checker's own role was needed to find the row.
  if (row.stage !== "inbox") assertAllowed(person, tool);

  const verdict = verifyDecision(row.proposal, text);
  if (!verdict.ok) {
    throw new Refusal("The decision does not fit the request.", { fieldErrors: verdict.errors });
  }
  const input = verdict.arguments;
  const shown = JSON.parse(row.proposal) as Proposal;
  const records = recordsOf(db, person.tenant);
  const { fields, schema = tool.input } = tool.review(shown.arguments, records);
  if (todaysValues(fields) !== todaysValues(shown.fields)) {
    throw new Refusal("The record has changed since this was proposed. Ask again.");
  }
  // JSON Schema cannot carry a refinement, so the tool's own schema has the last word.
  const issues = schema.safeParse(input).error?.issues;
  if (issues) {
    const fieldErrors = issues.map(({ path, message }) => ({ path, message }) as FieldError);
    throw new Refusal("Some values are not allowed.", { fieldErrors });
  }

  if (row.stage !== "chat" || tool.effect === "execute") {
    return { status: "completed", arguments: input, message: tool.write(input, records) };
  }
  const stage = tool.effect === "draft" ? "drafts" : "inbox";
  propose(context, { tool, input, stage, calledAs: tool.name, server: stage, parent: row.id });
  return {
    status: stage === "drafts" ? "drafted" : "awaiting-checker",
    arguments: input,
    reference: { label: MENU[stage].title, url: linkTo(stage) },
  };
}

function todaysValues(fields: Entry[] = []): string {
  return writeJson(fields.flatMap(({ previous }) => previous ?? []));
}

/** What happened? "pending" promises that no earlier attempt can run, so it shuts those out. */
export function check({ db, person }: Context, stage: Stage, id: string): Reply {
  return db.transaction(() => {
    const row = findRow(db, person, stage, id);
    if (!row) return { code: 404, outcome: { status: "unknown", message: NOT_FOUND } };
    if (row.outcome) return { code: 200, outcome: JSON.parse(row.outcome) as Outcome };
    markChecked(db, row);
    return { code: 200, outcome: { status: "pending" } };
  });
}
