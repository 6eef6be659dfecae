import type { Db } from "./database.ts";
import { recordsOf } from "./records.ts";

const files = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${stem}-${at + 1}.jpg`);

/** Fills an empty database with made-up records. */
export function seed(db: Db): void {
  db.transaction(() => {
    if (db.query("SELECT 1 FROM records LIMIT 1").length > 0) return;
    const bank = recordsOf(db, "demo-bank");
    bank.put("kollex", { id: "kx-8841", name: "upload-test", files: files("test", 12) });
    bank.put("kollex", { id: "kx-8850", name: "spring-campaign", files: files("spring", 48) });
    bank.put("kollex", { id: "kx-8863", name: "card-artwork", files: files("artwork", 7) });
    bank.put("hub", { id: "hub-17", name: "Global Gallery" });
    bank.put("hub", { id: "hub-23", name: "Team Space" });
    bank.put("upload", { id: "kx-8863/hub-23", kollexId: "kx-8863", hubId: "hub-23" });
    const credit = { type: "credit", cashLimit: 200 } as const;
    const prepaid = { type: "prepaid" } as const;
    bank.put("card", { id: "cd-301", holder: "Hana Sato", last4: "4821", limit: 500, ...credit });
    bank.put("card", { id: "cd-302", holder: "Rafi Islam", last4: "7730", limit: 300, ...prepaid });
    bank.put("card", { id: "cd-303", holder: "Jiho Park", last4: "1954", limit: 4000, ...credit });

    const other = recordsOf(db, "other-bank");
    other.put("kollex", { id: "kx-9001", name: "branch-photos", files: files("branch", 5) });
    other.put("hub", { id: "hub-90", name: "Press Room" });
    other.put("card", { id: "cd-901", holder: "Lena Berg", last4: "6402", limit: 900, ...credit });
  });
}
