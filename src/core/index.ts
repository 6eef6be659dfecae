export { serializeDecision, type Decision } from "./decision/decision.js";
export { STATES, type FieldError, type Outcome, type State } from "./decision/outcome.js";
export { overHttp, type HttpHandlers, type HttpOptions } from "./decision/over-http.js";
export type { BatchHandler, CheckHandler, DecisionHandler } from "./decision/store.js";
export { verifyDecision } from "./decision/verify-decision.js";
export type {
  Verdict,
  VerifyError,
  VerifyErrorCode,
  VerifyOptions,
} from "./decision/verify-decision.js";
export type { Issue, IssueCode } from "./form/rules/issue.js";
export type { Change } from "./json/compare.js";
export { LIMITS } from "./json/limits.js";
export { ExactNumber, type Json, type JsonObject, type Path } from "./json/value.js";
export { writeJson } from "./json/write.js";
export { createProposal, type ProposalOptions } from "./proposal/create-proposal.js";
export { DIAGNOSTIC_CODES, type Diagnostic, type DiagnosticCode } from "./proposal/diagnostic.js";
export { RISKS, type Risk } from "./proposal/envelope.js";
export { MODES, parseProposal, type Mode, type ParsedProposal } from "./proposal/parse-proposal.js";
export type { Effect, Entry, Offer, Proposal, ProposalType } from "./proposal/wire.js";
