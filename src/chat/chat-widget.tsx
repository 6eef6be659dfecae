import { useState, type ReactElement } from "react";
import type { ChatWidgetProps } from "./options.js";
import { SessionWidget } from "./session-widget.js";
import { Session } from "./thread/session.js";

/** A conversation with an AG-UI agent, in which approvals appear as cards. */
export function ChatWidget(props: ChatWidgetProps): ReactElement {
  const [session] = useState(() => new Session());
  return <SessionWidget {...props} session={session} />;
}
