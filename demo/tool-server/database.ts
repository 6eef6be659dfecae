import Database from "libsql";

type Value = string | number | null;

export interface Db {
  query<Row>(sql: string, ...values: Value[]): Row[];
  run(sql: string, ...values: Value[]): void;
  /** Takes the write lock first, so that what `work` reads cannot change under it. */
  transaction<Result>(work: () => Result): Result;
}

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA busy_timeout = 5000;
  CREATE TABLE IF NOT EXISTS records (
    tenant TEXT NOT NULL, type TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (tenant, type, id)
  );
  CREATE TABLE IF NOT EXISTS ledger (
    id TEXT PRIMARY KEY, parent TEXT, tenant TEXT NOT NULL, maker TEXT NOT NULL,
    tool TEXT NOT NULL, stage TEXT NOT NULL, proposal TEXT NOT NULL, expiresAt INTEGER NOT NULL,
    checkedAt INTEGER NOT NULL DEFAULT 0, outcome TEXT
  );
  CREATE INDEX IF NOT EXISTS ledger_open ON ledger (expiresAt) WHERE outcome IS NULL;
  CREATE INDEX IF NOT EXISTS ledger_stage ON ledger (tenant, stage, expiresAt);
  CREATE INDEX IF NOT EXISTS ledger_decided ON ledger (tenant, maker) WHERE outcome IS NOT NULL;
  CREATE TABLE IF NOT EXISTS audit (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, tenant TEXT NOT NULL, user TEXT NOT NULL,
    event TEXT NOT NULL, tool TEXT NOT NULL, approvalId TEXT, detail TEXT NOT NULL
  );
  CREATE INDEX IF NOT EXISTS audit_tenant ON audit (tenant);
`;

export function openDatabase(path: string): Db {
  const db = new Database(path);
  db.exec(SCHEMA);
  return {
    query: <Row>(sql: string, ...values: Value[]) => db.prepare(sql).all(values) as Row[],
    run: (sql, ...values) => void db.prepare(sql).run(values),
    transaction: <Result>(work: () => Result) => db.transaction(work).immediate() as Result,
  };
}
