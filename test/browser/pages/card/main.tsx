import { ApprovalCard, ApprovalQueue } from "approval-card-kit";
import { overHttp } from "approval-card-kit/core";
import "approval-card-kit/styles.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const csrf = () => ({ "X-CSRF": /csrf=(\w+)/.exec(document.cookie)?.[1] ?? "" });
const server = overHttp("/approvals", { headers: csrf });

/** Each card gives way to the next the moment it is decided. */
function OneAtATime({ proposals }: { proposals: unknown[] }) {
  const [at, setAt] = useState(0);
  const onDecision: typeof server.onDecision = (decision) => {
    setAt(at + 1);
    return server.onDecision(decision);
  };
  return <ApprovalCard key={at} proposal={proposals[at]} onDecision={onDecision} />;
}

const { proposals, layout } = await (await fetch("/scene")).json();
createRoot(document.getElementById("root")!).render(
  layout === "one at a time" ? (
    <OneAtATime proposals={proposals} />
  ) : (
    <ApprovalQueue proposals={proposals} {...server} />
  ),
);
