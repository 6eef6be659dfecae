import { defineCard } from "./card-element.js";

export { serializeDecision, type Decision } from "../core/decision/decision.js";
export type { Outcome } from "../core/decision/outcome.js";
export { overHttp } from "../core/decision/over-http.js";
export type { Diagnostic } from "../core/proposal/diagnostic.js";
export type { ApprovalCardElement, DecisionEvent } from "./types.js";

defineCard();
