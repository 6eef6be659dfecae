import { createLangChainApprovals } from "approval-card-kit/langchain";
import { post } from "./post";
import { Queue } from "./queue";
import { tools } from "./tools";

const approvals = createLangChainApprovals((resume) => post("/api/agent", { resume }), { tools });

export const ask = (text: string) => post("/api/agent", { text }).then(approvals.show);
export const Approvals = () => <Queue store={approvals} />;
