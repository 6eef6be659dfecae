import { writeJson, type Outcome } from "approval-card-kit/core";
import type { Person } from "../people.ts";
import { audit } from "./audit.ts";
import type { Db } from "./database.ts";

/** Where a request is decided: in the conversation, or on one of the portal's two screens. */
export type Stage = "chat" | "drafts" | "inbox";

/** One proposal. It is open until it has an outcome. */
export interface LedgerRow {
  id: string;
  /** The request from the conversation that this draft or checker's request continues. */
  parent: string | null;
  tenant: string;
  maker: string;
  tool: string;
  stage: Stage;
  /** The JSON text that was sent. Decisions are verified against this. */
  proposal: string;
  expiresAt: number;
  /** When a check last answered "pending". */
  checkedAt: number;
  outcome: string | null;
}

export function insertRow(db: Db, row: Omit<LedgerRow, "checkedAt" | "outcome">): void {
  const { id, parent, tenant, maker, tool, stage, proposal, expiresAt } = row;
  const values = [id, parent, tenant, maker, tool, stage, proposal, expiresAt];
  db.run("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, NULL)", ...values);
}

/** A request is its maker's alone, until it reaches the inbox, where checkers see it too. */
function maySee(person: Person, { stage, maker }: LedgerRow): boolean {
  return maker === person.id || (stage === "inbox" && person.roles.includes("checker"));
}

export function findRow(db: Db, person: Person, stage: Stage, id: string): LedgerRow | undefined {
  const sql = "SELECT * FROM ledger WHERE id = ? AND tenant = ? AND stage = ?";
  return db.query<LedgerRow>(sql, id, person.tenant, stage).find((row) => maySee(person, row));
}

/** Newest first. A closed request stays in the list, as a receipt, until its deadline. */
export function currentRows(db: Db, person: Person, stage: Stage): LedgerRow[] {
  const sql = `SELECT * FROM ledger WHERE tenant = ? AND stage = ? AND expiresAt > ?
    ORDER BY rowid DESC`;
  const rows = db.query<LedgerRow>(sql, person.tenant, stage, Date.now());
  return rows.filter((row) => maySee(person, row));
}

export function latestOutcomes(db: Db, { tenant, id }: Person): Record<string, Outcome> {
  const sql = `SELECT id, outcome FROM ledger WHERE tenant = ? AND maker = ?
    AND outcome IS NOT NULL ORDER BY rowid DESC LIMIT 200`;
  const rows = db.query<{ id: string; outcome: string }>(sql, tenant, id);
  return Object.fromEntries(rows.map((row) => [row.id, JSON.parse(row.outcome) as Outcome]));
}

export function markChecked(db: Db, { id }: LedgerRow): void {
  db.run("UPDATE ledger SET checkedAt = ? WHERE id = ?", Date.now(), id);
}

/** Closes a request. The card that started it, if there is one, gets the same outcome. */
export function settle(db: Db, row: LedgerRow, user: string, outcome: Outcome): Outcome {
  const { id, parent, tenant, tool } = row;
  db.run("UPDATE ledger SET outcome = ? WHERE id IN (?, ?)", writeJson(outcome), id, parent);
  const detail = { message: outcome.message, arguments: outcome.arguments };
  audit(db, { tenant, user, event: outcome.status, tool, approvalId: parent ?? id, detail });
  return outcome;
}

export function expireOverdue(db: Db): void {
  db.transaction(() => {
    const sql = "SELECT * FROM ledger WHERE outcome IS NULL AND expiresAt <= ?";
    for (const row of db.query<LedgerRow>(sql, Date.now())) {
      settle(db, row, "system", { status: "expired" });
    }
  });
}
