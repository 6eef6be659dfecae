import { useCallback, useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { advance, isOpen, NOT_STARTED, type Progress } from "../../core/decision/machine.js";
import { readOutcome, type State } from "../../core/decision/outcome.js";
import { lineageOf } from "../../core/proposal/lineage.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import { EMPTY_DRAFT, type Draft } from "./drafts.js";
import type { Scope } from "./scope.js";

const FINAL = new Set<State>(["completed", "declined", "drafted", "awaiting-checker", "rejected"]);

const notStarted = (): Progress => NOT_STARTED;
const emptyDraft = (): Draft => EMPTY_DRAFT;

/** An `outcome` prop that is present but unreadable must not leave a card open. */
export function withOutcome(progress: Progress, outcome: unknown): Progress {
  if (outcome == null || outcome === false) return progress;
  return advance(progress, {
    type: "record",
    outcome: readOutcome(outcome) ?? { status: "unknown" },
  });
}

/** A proposal's progress, with the `outcome` prop applied from the very first render. */
export function useProgress(
  { decisions }: Scope,
  identity: string,
  outcome: unknown,
): [Progress, () => void] {
  const subscribe = useCallback(
    (listener: () => void) => decisions.subscribe(identity, listener),
    [decisions, identity],
  );
  const stored = useSyncExternalStore(subscribe, () => decisions.get(identity), notStarted);
  // As text, an outcome written inline is the same from one render to the next.
  const text = useMemo(() => withOutcome(NOT_STARTED, outcome).recorded, [outcome]);
  const record = useCallback(() => {
    const read = text === undefined ? undefined : readOutcome(text);
    if (read) decisions.dispatch(identity, { type: "record", outcome: read });
  }, [decisions, identity, text]);
  useEffect(record, [record]);
  return [useMemo(() => withOutcome(stored, text), [stored, text]), record];
}

export function useDraft(
  { drafts, decisions }: Scope,
  proposal: ParsedProposal,
  { state }: Progress,
): Draft {
  const { identity } = proposal;
  const subscribe = useCallback(
    (listener: () => void) => drafts.subscribe(identity, listener),
    [drafts, identity],
  );
  const draft = useSyncExternalStore(subscribe, () => drafts.get(identity), emptyDraft);

  const shown = useRef<ParsedProposal>(undefined);
  useEffect(() => {
    if (proposal.mode === "invalid") return;
    const before = shown.current;
    shown.current = proposal;
    if (before?.identity === proposal.identity) return;
    const wasInPlace =
      before &&
      lineageOf(before) === lineageOf(proposal) &&
      isOpen(decisions.get(before.identity).state);
    if (drafts.discardEarlier(proposal) || wasInPlace) drafts.note(proposal, { replaced: true });
  }, [drafts, decisions, proposal]);

  // A receipt is drawn from the decision, so a card that cannot open again needs no draft.
  useEffect(() => {
    if (FINAL.has(state)) drafts.discard(identity);
    return () => drafts.shelve(identity);
  }, [drafts, identity, state]);
  return draft;
}
