import { createFormControl } from "react-hook-form";
import { createListeners, type Listeners } from "../../core/decision/listeners.js";
import type { Patch } from "../../core/form/draft/changes.js";
import type { Edits } from "../../core/form/draft/edits.js";
import { lineageOf } from "../../core/proposal/lineage.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";

/** All that the person has entered on one card. */
export interface Draft {
  edits: Edits;
  reason: string;
  confirmation: string;
  /** Approve was pressed while something was wrong. */
  attempted: boolean;
  /** This proposal took the place of another with the same id. */
  replaced: boolean;
}

export const EMPTY_DRAFT: Draft = {
  edits: {},
  reason: "",
  confirmation: "",
  attempted: false,
  replaced: false,
};

type Notes = Omit<Draft, "edits">;
type FormValues = Notes & { edits: Patch };
type Form = ReturnType<typeof createFormControl<FormValues>>;

/** Drafts live outside React, so that they survive a remount and two cards share one. */
export interface Drafts extends Pick<Listeners, "subscribe"> {
  get(identity: string): Draft;
  edit(proposal: ParsedProposal, patch: Patch): void;
  note(proposal: ParsedProposal, notes: Partial<Notes>): void;
  /** Keeps the draft, and lets go of its form, which is most of its memory. */
  shelve(identity: string): void;
  discard(identity: string): void;
  /** Discards drafts for other arguments under the same id. Tells whether any had edits. */
  discardEarlier(proposal: ParsedProposal): boolean;
}

export function createDrafts(): Drafts {
  const drafts = new Map<string, { form?: Form; current: Draft; lineage: string }>();
  const { subscribe, notify, has: isShown } = createListeners();
  const get = (identity: string): Draft => drafts.get(identity)?.current ?? EMPTY_DRAFT;

  /** A form is made at the first edit, so a card that is only read costs nothing. */
  function formFor(proposal: ParsedProposal): Form {
    const { identity } = proposal;
    const existing = drafts.get(identity);
    if (existing?.form) return existing.form;
    const current = get(identity);
    const form = createFormControl<FormValues>({
      defaultValues: { ...current, edits: { ...current.edits } },
    });
    const entry = { form, current, lineage: lineageOf(proposal) };
    form.subscribe({
      formState: { values: true },
      callback({ name }) {
        const { edits, ...notes } = form.getValues();
        // Typing a reason must not check the rules again.
        const isEdit = name?.startsWith("edits") ?? true;
        entry.current = { ...notes, edits: isEdit ? { ...edits } : entry.current.edits };
        notify(identity);
      },
    });
    drafts.set(identity, entry);
    return form;
  }

  return {
    get,
    subscribe,
    edit(proposal, patch) {
      const form = formFor(proposal);
      for (const [id, edit] of Object.entries(patch)) form.setValue(`edits.${id}`, edit);
    },
    note(proposal, notes) {
      const form = formFor(proposal);
      for (const [name, value] of Object.entries(notes)) form.setValue(name as keyof Notes, value);
    },
    shelve(identity) {
      const entry = drafts.get(identity);
      if (entry) entry.form = undefined;
    },
    discard(identity) {
      if (drafts.delete(identity)) notify(identity);
    },
    discardEarlier(proposal) {
      const lineage = lineageOf(proposal);
      let hadEdits = false;
      for (const [identity, draft] of drafts) {
        if (draft.lineage !== lineage || identity === proposal.identity || isShown(identity))
          continue;
        hadEdits ||= Object.values(draft.current.edits).some(Boolean);
        drafts.delete(identity);
      }
      return hadEdits;
    },
  };
}
