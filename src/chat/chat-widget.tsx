import { useEffect, useState, type ReactElement } from "react";
import { ChatView } from "./chat-view.js";
import type { ChatWidgetProps } from "./options.js";
import { Session } from "./thread/session.js";

/** A conversation with an AG-UI agent, in which approvals appear as cards. */
export function ChatWidget(props: ChatWidgetProps): ReactElement {
  const [session] = useState(() => new Session());
  useEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  return <ChatView {...props} session={session} />;
}
