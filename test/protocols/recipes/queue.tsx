import { ApprovalQueue } from "approval-card-kit";
import type { ApprovalStore } from "approval-card-kit/mcp"; // Every adapter exports this type.
import { useSyncExternalStore } from "react";

export function Queue({ store }: { store: ApprovalStore }) {
  const approvals = useSyncExternalStore(store.subscribe, store.getSnapshot, store.getSnapshot);
  return approvals.proposals.length > 0 && <ApprovalQueue {...approvals} />;
}
