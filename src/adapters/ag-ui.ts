export { agUiApprovals } from "./ag-ui/agent-store.js";
export type { AgUiAgent, AgUiApprovals, AgUiOptions } from "./ag-ui/agent-store.js";
export { readInterrupts } from "./ag-ui/batch.js";
export type { InterruptBatch, InterruptMember, Resumed } from "./ag-ui/batch.js";
export type { InterruptOptions } from "./ag-ui/read-interrupt.js";
export { decisionFrom, interruptFor } from "./ag-ui/server.js";
export type { AgUiInterrupt, AgUiMessage, AgUiResume } from "./ag-ui/types.js";
export type * from "./shared/approvals.js";
