import { ApprovalCard } from "approval-card-kit";
import "approval-card-kit/styles.css";

const onDecision = () => {};

export function Form({ text }: { text: string }) {
  return <ApprovalCard proposal={text} onDecision={onDecision} />;
}
