import { ChatWidget, type ChatHistory } from "approval-card-kit/chat";
import { useState, type ReactElement } from "react";
import { STARTERS } from "../../starters.ts";
import type { Session } from "./session.ts";

/** Set when the page is built. It is empty for the scripted model. */
declare const MODEL_NAME: string;

/** Each user's conversation, for as long as the page is open. */
const histories = new Map<string, ChatHistory>();

export function Assistant({ session }: { session: Session }): ReactElement {
  const { person, headers, data } = session;
  const [history] = useState(histories.get(person.id));
  const { onDecision, onCheck } = session.handlers("/decisions");
  // The polled outcomes would settle a lost reply at once, and Check could never be tried.
  const [unanswered, setUnanswered] = useState<Record<string, boolean>>({});
  const outcomes = Object.entries(data?.outcomes ?? {}).filter(([id]) => !unanswered[id]);
  async function track<Reply extends { status: string }>(
    id: string,
    reply: Promise<Reply>,
  ): Promise<Reply> {
    setUnanswered((all) => ({ ...all, [id]: true }));
    const outcome = await reply;
    setUnanswered((all) => ({ ...all, [id]: outcome.status === "unknown" }));
    return outcome;
  }

  return (
    <aside aria-label="Assistant panel">
      <ChatWidget
        url="/agent"
        headers={headers}
        title="Assistant"
        greeting={`Hello, ${person.name}. I can look things up and propose changes. You decide.`}
        starters={STARTERS}
        onDecision={(decision) => track(decision.approvalId, onDecision(decision))}
        onCheck={(id) => track(id, onCheck(id))}
        outcomes={Object.fromEntries(outcomes)}
        history={history}
        onHistoryChange={(next) => histories.set(person.id, next)}
        onNavigate={({ route = "" }) => (location.hash = route)}
      />
      <p className="model">
        {MODEL_NAME
          ? `Model: ${MODEL_NAME}`
          : "The model is scripted, and knows only a few sentences."}
      </p>
    </aside>
  );
}
