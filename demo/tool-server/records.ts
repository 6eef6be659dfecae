import type { Db } from "./database.ts";
import { Refusal } from "./refusal.ts";

export interface RecordTypes {
  kollex: { id: string; name: string; files: string[] };
  hub: { id: string; name: string };
  upload: { id: string; kollexId: string; hubId: string; note?: string | null };
  card: {
    id: string;
    holder: string;
    last4: string;
    type: "credit" | "prepaid";
    limit: number;
    cashLimit?: number;
    frozen?: boolean;
  };
}
type RecordType = keyof RecordTypes;

/** One tenant's records. Tools get nothing else, so no argument can reach another tenant. */
export interface Records {
  list<Type extends RecordType>(type: Type): RecordTypes[Type][];
  get<Type extends RecordType>(type: Type, id: string): RecordTypes[Type];
  put<Type extends RecordType>(type: Type, record: RecordTypes[Type]): void;
}

export function recordsOf(db: Db, tenant: string): Records {
  function select<Row>(rest: string, ...values: string[]): Row[] {
    const sql = `SELECT data FROM records WHERE tenant = ? AND type = ? ${rest}`;
    const rows = db.query<{ data: string }>(sql, tenant, ...values);
    return rows.map(({ data }) => JSON.parse(data) as Row);
  }
  return {
    list: (type) => select("ORDER BY rowid", type),
    get(type, id) {
      const [record] = select<RecordTypes[typeof type]>("AND id = ?", type, id);
      if (!record) throw new Refusal(`There is no such ${type}.`);
      return record;
    },
    put(type, record) {
      const sql =
        "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data";
      db.run(sql, tenant, type, record.id, JSON.stringify(record));
    },
  };
}
