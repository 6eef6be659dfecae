import type { Db } from "./database.ts";

export interface AuditEntry {
  tenant: string;
  user: string;
  event: string;
  tool: string;
  approvalId?: string | null;
  detail: { message?: string; arguments?: unknown };
}

export type AuditLine = AuditEntry & { id: number; at: string };

export function audit(db: Db, entry: AuditEntry): void {
  const { tenant, user, event, tool, approvalId = null, detail } = entry;
  const values = [tenant, user, event, tool, approvalId, JSON.stringify(detail)];
  db.run(
    "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
    new Date().toISOString(),
    ...values,
  );
}

export function latestAudit(db: Db, tenant: string): AuditLine[] {
  const sql = "SELECT * FROM audit WHERE tenant = ? ORDER BY id DESC LIMIT 200";
  return db
    .query<Omit<AuditLine, "detail"> & { detail: string }>(sql, tenant)
    .map((line) => ({ ...line, detail: JSON.parse(line.detail) as AuditEntry["detail"] }));
}
