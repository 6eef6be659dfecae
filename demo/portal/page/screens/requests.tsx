import { ApprovalCard } from "approval-card-kit";
import type { ReactElement } from "react";
import { MENU } from "../../../menu.ts";
import type { Listed } from "../../../tool-server/overview.ts";
import type { Session } from "../session.ts";

interface RequestsProps {
  stage: "drafts" | "inbox";
  requests: Listed[];
  session: Session;
}

/** Drafts and the checker's inbox are the same card as in the chat, sent to another address. */
export function Requests({ stage, requests, session }: RequestsProps): ReactElement {
  const { buttons, note } = MENU[stage];
  const handlers = session.handlers(`/portal/${stage}/decisions`);
  const ownWords = {
    ...buttons,
    choseReject: `You chose “${buttons.reject}”.`,
    viewOnly: "Another person must check your request.",
  };
  if (requests.length === 0) return <p className="empty">Nothing is waiting. {note}</p>;
  return (
    <div className="cards">
      {requests.map(({ id, maker, proposal, outcome }) => (
        <ApprovalCard
          key={id}
          proposal={proposal}
          outcome={outcome}
          messages={ownWords}
          {...(stage === "inbox" && maker === session.person.id ? {} : handlers)}
        />
      ))}
    </div>
  );
}
