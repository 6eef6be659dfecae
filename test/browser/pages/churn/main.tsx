import { ApprovalCard } from "approval-card-kit";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { enter } from "../../../bench/page/actions.js";
import { flatProposal } from "../../../bench/page/inputs.js";

const timers = new Set<unknown>();
const [start, stop] = [setTimeout, clearTimeout];
Object.assign(window, {
  setTimeout(run: () => void, ms: number) {
    const timer = start(() => timers.delete(timer) && run(), ms);
    timers.add(timer);
    return timer;
  },
  clearTimeout(timer: number) {
    timers.delete(timer);
    stop(timer);
  },
});

const root = createRoot(document.getElementById("root")!);
const REPLIES = [{ status: "completed" }, undefined, { status: "awaiting-checker" }];
let decided = 0;
const onDecision = async () => REPLIES[decided++ % REPLIES.length];

/** Mounts, edits and approves cards one after another, each with a running countdown. */
async function churn(cards: number) {
  for (let left = cards; left > 0; left--) {
    const expiresAt = new Date(Date.now() + 60_000).toISOString();
    const proposal = JSON.stringify({ ...JSON.parse(flatProposal(8, decided)), expiresAt });
    flushSync(() =>
      root.render(<ApprovalCard key={decided} proposal={proposal} onDecision={onDecision} />),
    );
    enter(document.querySelector("input")!, "edited");
    document.querySelector<HTMLElement>('[data-action="approve"]')!.click();
    await new Promise((done) => start(done));
  }
  for (const empty of [<p key="a" />, null]) flushSync(() => root.render(empty));
  return { decided, timers: timers.size };
}

Object.assign(window, { churn });
