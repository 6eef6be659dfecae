import { HttpAgent } from "@ag-ui/client";
import { agUiApprovals } from "approval-card-kit/ag-ui";
import { Queue } from "./queue";
import { tools } from "./tools";

export const agent = new HttpAgent({ url: "/api/agent" });
const approvals = agUiApprovals(agent, { tools });

export function ask(content: string) {
  const id = crypto.randomUUID();
  return approvals.run({}, () => agent.addMessage({ id, role: "user", content }));
}
export const Approvals = () => <Queue store={approvals} />;
