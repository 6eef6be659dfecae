export { findOutcome, findProposal } from "./mcp/results.js";
export type * from "./shared/approvals.js";
