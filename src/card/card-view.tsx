import {
  Fragment,
  memo,
  useCallback,
  useId,
  useMemo,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { markedText } from "../core/form/typing/disguise.js";
import type { ParsedProposal } from "../core/proposal/parse-proposal.js";
import type { ApprovalOptions } from "./options.js";
import { Actions, FollowUp } from "./parts/actions.js";
import { Announcer } from "./parts/announcer.js";
import { CardContext, type CardTools } from "./parts/card-context.js";
import { Header } from "./parts/header.js";
import { LinkTarget } from "./parts/link-target.js";
import { FallbackNotice, Notice } from "./parts/notices.js";
import { Status } from "./parts/status.js";
import { CONTROL, focusFirst, useKeptFocus } from "./parts/use-kept-focus.js";
import { RowList } from "./rows/row-list.js";
import type { Route } from "./state/decide.js";
import { useParsedApproval } from "./use-approval.js";

const FIRST_PROBLEM = ['[aria-invalid="true"], [data-invalid]'];

interface CardViewProps {
  proposal: ParsedProposal;
  outcome: unknown;
  options: ApprovalOptions;
  route: Route | undefined;
  className?: string;
  /** A queue announces its count in place of each card. */
  isQuiet?: boolean;
}

/** One card, alone or in a queue. It is drawn again only when something of its own changes. */
export const CardView = memo(function CardView({
  proposal,
  outcome,
  options,
  route,
  className,
  isQuiet,
}: CardViewProps): ReactElement {
  const approval = useParsedApproval(proposal, outcome, options, route);
  const { state, words, editor, rows, isDecidable, wasAttempted } = approval;
  const { components, theme, headingLevel = 3 } = options;
  const { t } = words;
  const idPrefix = useId();
  const { rootProps, focusLater } = useKeptFocus<HTMLElement>();
  const focusRow = useCallback(
    (id: string, action?: string) => {
      const row = `[data-row="${id}"]`;
      if (action) focusLater(`${row} > * > [data-action="${action}"]`);
      else focusLater(`${row} ${CONTROL}`, `${row} button`);
    },
    [focusLater],
  );
  const tools = useMemo(
    (): CardTools => ({
      words,
      editor,
      components,
      idPrefix,
      isEditing: isDecidable,
      wasAttempted,
      focusRow,
    }),
    [words, editor, components, idPrefix, isDecidable, wasAttempted, focusRow],
  );

  function focusProblem(): void {
    // The first attempt can bring errors to light, so it waits for the render that shows them.
    if (!wasAttempted) focusLater(...FIRST_PROBLEM);
    else focusFirst(rootProps.ref.current, FIRST_PROBLEM);
  }

  const hasNoDetails =
    rows.length === 0 && proposal.mode !== "invalid" && !proposal.message && !proposal.url;
  return (
    <section
      {...rootProps}
      className={className ? `ack-card ${className}` : "ack-card"}
      part="card"
      aria-labelledby={`${idPrefix}title`}
      lang={words.language}
      dir={words.direction}
      data-approval-card=""
      data-mode={proposal.mode}
      data-state={state}
      data-risk={proposal.risk ?? "unrated"}
      data-theme={theme}
      onKeyDown={keepEnterInField}
    >
      <CardContext.Provider value={tools}>
        {/* Another proposal gets new elements: no press, focus or revealed secret carries over. */}
        <Fragment key={proposal.identity}>
          <Header approval={approval} id={`${idPrefix}title`} level={headingLevel} />
          {approval.wasReplaced && (
            <Notice tone="warning" role="alert" data-notice="replaced">
              {t("replaced")}
            </Notice>
          )}
          {proposal.diagnostics.length > 0 && <FallbackNotice proposal={proposal} />}
          {approval.cautions.disguised && (
            <Notice tone="warning" data-notice="disguised">
              {t("disguised")}
            </Notice>
          )}
          {proposal.url && <LinkTarget url={proposal.url} />}
          {rows.length > 0 && <RowList rows={rows} />}
          {hasNoDetails && <p className="ack-hint">{t("noDetails")}</p>}
          <div className="ack-live" role="status">
            <Status approval={approval} />
          </div>
          {isDecidable ? (
            <Actions approval={approval} onBlocked={focusProblem} />
          ) : (
            <FollowUp approval={approval} />
          )}
          {state === "pending" && !isDecidable && <p className="ack-hint">{t("viewOnly")}</p>}
          {isDecidable && !isQuiet && (
            <Announcer
              subject={proposal.identity}
              text={t("arrived", { title: markedText(proposal.title) || t("untitled") })}
            />
          )}
        </Fragment>
      </CardContext.Provider>
    </section>
  );
});

/** Inside a host's own form, Enter in an input would submit that form. */
function keepEnterInField(event: KeyboardEvent): void {
  const isInInput = event.target instanceof HTMLInputElement;
  if (event.key === "Enter" && isInInput && !event.nativeEvent.isComposing) event.preventDefault();
}
