"use client";

export { ApprovalCard, type ApprovalCardProps } from "./card/approval-card.js";
export { ApprovalProvider, type ApprovalProviderProps } from "./card/approval-provider.js";
export type {
  ApprovalOptions,
  ButtonProps,
  Components,
  Control,
  ControlProps,
} from "./card/options.js";
export { ApprovalQueue, type ApprovalQueueProps } from "./card/queue/approval-queue.js";
export type { Editor } from "./card/state/editor.js";
export { useApproval, type Approval, type UseApprovalOptions } from "./card/use-approval.js";
export type { Wording } from "./card/wording/wording.js";
export type { Row } from "./core/form/draft/row.js";
export type { Decision, Diagnostic, Outcome, Proposal, State } from "./core/index.js";
export type { CardMessages } from "./locales/card/en.js";
