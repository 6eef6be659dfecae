import { Component, type ReactNode } from "react";
import type { ApprovalOptions } from "../options.js";
import { createWording } from "../wording/wording.js";
import { Notice } from "./notices.js";

interface Props {
  /** A new one gets a new try. */
  subject: unknown;
  options: ApprovalOptions;
  children: ReactNode;
}

interface State {
  subject: unknown;
  hasFailed: boolean;
}

/** Keeps a fault, such as one in a host's own control, from taking the page down. */
export class Boundary extends Component<Props, State> {
  override state: State = { subject: this.props.subject, hasFailed: false };

  static getDerivedStateFromProps({ subject }: Props, state: State): State | null {
    return Object.is(subject, state.subject) ? null : { subject, hasFailed: false };
  }

  static getDerivedStateFromError(): Partial<State> {
    return { hasFailed: true };
  }

  override componentDidCatch(): void {
    const message = "The card failed while drawing. The console has the error.";
    this.props.options.onDiagnostic?.({ code: "proposal-invalid", path: [], message });
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    const { messages, locale, theme } = this.props.options;
    const { t, language, direction } = createWording(messages, locale);
    return (
      <div
        className="ack-card"
        lang={language}
        dir={direction}
        data-approval-card=""
        data-mode="invalid"
        data-theme={theme}
      >
        <Notice tone="danger" data-fallback="">
          {t("crashed")}
        </Notice>
      </div>
    );
  }
}
