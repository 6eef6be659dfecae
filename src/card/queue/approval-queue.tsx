import { useEffect, useMemo, type MouseEvent, type ReactElement } from "react";
import type { Outcome } from "../../core/decision/outcome.js";
import type { BatchHandler } from "../../core/decision/store.js";
import { useOptions, useScope } from "../approval-provider.js";
import { CardView } from "../card-view.js";
import type { ApprovalOptions } from "../options.js";
import { Announcer } from "../parts/announcer.js";
import { Boundary } from "../parts/boundary.js";
import { Button } from "../parts/button.js";
import { useKeptFocus } from "../parts/use-kept-focus.js";
import { decide, type Route } from "../state/decide.js";
import { isStrayClick } from "../state/stray-click.js";
import { createWording } from "../wording/wording.js";
import { sendWhenWhole } from "./queue-state.js";
import { useMarks } from "./use-marks.js";
import { useMembers } from "./use-members.js";

export interface ApprovalQueueProps extends ApprovalOptions {
  /** What the server sent, each as JSON text or as a parsed object. */
  proposals: readonly unknown[];
  /** What became of them, by approval id, from the server's own records. */
  outcomes?: Record<string, Outcome | string | null | undefined>;
  /**
   * In place of `onDecision`: holds each decision until none is left to make, then gets them all in
   * one call. Expired and invalid members have no decision in it.
   */
  onBatch?: BatchHandler;
  /** Added to the queue's own class. */
  className?: string;
}

/** Many proposals, decided in any order. With one, it looks like a card alone. */
export function ApprovalQueue({
  proposals,
  outcomes,
  onBatch,
  className,
  ...own
}: ApprovalQueueProps): ReactElement {
  const scope = useScope();
  const options = useOptions(own);
  const members = useMembers(proposals, outcomes);
  const route: Route | undefined = onBatch ? "hold" : options.onDecision;
  const { t, language, direction } = useMemo(
    () => createWording(options.messages, options.locale),
    [options.messages, options.locale],
  );
  const { rootProps } = useKeptFocus<HTMLDivElement>();
  const [marks, countOnceAfter] = useMarks(scope, members);
  const left = marks.replace(/[^rw]/g, "").length;
  const routine = members.filter((_, at) => marks[at] === "r");
  const isMany = members.length > 1;
  const offersAll = route !== undefined && routine.length > 0 && left > 1;

  useEffect(() => {
    if (onBatch) sendWhenWhole(scope, members, onBatch);
  }, [scope, members, onBatch, marks]);

  function approveAll(event: MouseEvent): void {
    if (!route || isStrayClick(event)) return;
    countOnceAfter(() => {
      for (const { proposal } of routine) decide(scope, proposal, "approve", route);
    });
  }

  const count = left > 0 ? t("queueLeft", { count: left }) : t("queueDone");
  return (
    <div
      {...rootProps}
      className={className ? `ack-queue ${className}` : "ack-queue"}
      part="queue"
      role="group"
      aria-label={t("queue")}
      lang={language}
      dir={direction}
      data-approval-queue=""
      data-theme={options.theme}
    >
      {isMany && (
        <div className="ack-queue-head">
          <p className="ack-queue-count" role="status">
            {count}
          </p>
          {offersAll && (
            <Button
              components={options.components}
              variant="secondary"
              data-action="approve-all"
              onClick={approveAll}
            >
              {t("approveAll", { count: routine.length })}
            </Button>
          )}
          {offersAll && routine.length < left && (
            <p className="ack-hint">{t("approveAllSkips", { count: left - routine.length })}</p>
          )}
          {left > 0 && route && (
            <Announcer subject={`queue ${members[0]?.key}`} text={`${t("queue")}: ${count}`} />
          )}
        </div>
      )}
      {members.map(({ key, proposal, outcome }) => (
        <Boundary key={key} subject={proposal} options={options}>
          <CardView
            proposal={proposal}
            outcome={outcome}
            options={options}
            route={route}
            isQuiet={isMany}
          />
        </Boundary>
      ))}
    </div>
  );
}
