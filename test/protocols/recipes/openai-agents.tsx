import { createOpenAiApprovals } from "approval-card-kit/openai-agents";
import { post } from "./post";
import { Queue } from "./queue";
import { tools } from "./tools";

const approvals = createOpenAiApprovals((replies) => post("/api/agent", { replies }), { tools });

export const ask = (text: string) => post("/api/agent", { text }).then(approvals.show);
export const Approvals = () => <Queue store={approvals} />;
