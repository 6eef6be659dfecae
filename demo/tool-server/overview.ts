import type { Outcome } from "approval-card-kit/core";
import { latestAudit, type AuditLine } from "./audit.ts";
import { currentRows, latestOutcomes, type LedgerRow } from "./ledger.ts";
import type { Context } from "./propose.ts";
import { recordsOf, type RecordTypes } from "./records.ts";

export type Listed = Pick<LedgerRow, "id" | "maker" | "proposal" | "outcome">;

/** All that the portal's screens show to one person. */
export interface Overview {
  kollexes: RecordTypes["kollex"][];
  hubs: RecordTypes["hub"][];
  uploads: RecordTypes["upload"][];
  cards: RecordTypes["card"][];
  drafts: Listed[];
  inbox: Listed[];
  audit: AuditLine[];
  outcomes: Record<string, Outcome>;
}

export function overview({ db, person }: Context): Overview {
  const records = recordsOf(db, person.tenant);
  const requests = (stage: "drafts" | "inbox"): Listed[] =>
    currentRows(db, person, stage).map(({ id, maker, proposal, outcome }) => ({
      id,
      maker,
      proposal,
      outcome,
    }));
  return {
    kollexes: records.list("kollex"),
    hubs: records.list("hub"),
    uploads: records.list("upload"),
    cards: records.list("card"),
    drafts: requests("drafts"),
    inbox: requests("inbox"),
    audit: latestAudit(db, person.tenant),
    outcomes: latestOutcomes(db, person),
  };
}
