export { createElicitation } from "./mcp/elicitation.js";
export type {
  Elicitation,
  ElicitationOptions,
  HandlerContext,
  McpClient,
} from "./mcp/elicitation.js";
export { PROPOSAL_META_KEY, type ElicitResult } from "./mcp/read-question.js";
export { findOutcome, findProposal } from "./mcp/results.js";
export type * from "./shared/approvals.js";
