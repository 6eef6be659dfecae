import { removal } from "../../core/form/draft/abilities.js";
import {
  addPatch,
  dropPatch,
  movePatch,
  undoPatch,
  valuePatch,
  variantPatch,
} from "../../core/form/draft/changes.js";
import type { Patch } from "../../core/form/draft/changes.js";
import { keyId, type Edits } from "../../core/form/draft/edits.js";
import { inputText, readEdit } from "../../core/form/draft/read-edit.js";
import type { Row } from "../../core/form/draft/row.js";
import { readJson } from "../../core/json/read.js";
import type { Json } from "../../core/json/value.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Scope } from "./scope.js";

/** Changes rows. It does nothing to a read-only row, or once the card is decided. */
export interface Editor {
  /** The text for a row's input: what was typed, else its value. Empty for a group, a choice or a mask. */
  text: (row: Row) => string;
  /** For text, numbers, dates and JSON. Text that is no value stays, with an issue. */
  setText: (row: Row, text: string) => void;
  /** For any row. `undefined` empties it, and the schema decides what that gives. */
  setValue: (row: Row, value: Json | undefined) => void;
  /** Takes an optional value away outright. */
  remove: (row: Row) => void;
  undo: (row: Row) => void;
  /** Adds an absent object. */
  open: (row: Row) => void;
  /** Adds an item to a list or an entry to a map, and returns the id of its row. */
  addItem: (parent: Row) => string;
  removeItem: (parent: Row, item: Row) => void;
  moveItem: (parent: Row, item: Row, by: number) => void;
  /** Names an entry that was added to a map. */
  setKey: (entry: Row, key: string) => void;
  pickVariant: (union: Row, index: number) => void;
}

export function createEditor(scope: Scope, proposal: ParsedProposal, locale: string): Editor {
  const edits = (): Edits => scope.drafts.get(proposal.identity).edits;
  const apply = (patch: Patch): void => {
    if (scope.decisions.get(proposal.identity).state === "pending")
      scope.drafts.edit(proposal, patch);
  };
  const setText: Editor["setText"] = ({ id }, text) =>
    apply({ [id]: { kind: "text", text, locale } });

  return {
    text({ node, edit, value, issue }) {
      if (edit?.kind === "emptied") return "";
      if (edit?.kind !== "text") return inputText(node, value, locale);
      // "1.500" typed in German must not be left on screen for an English reader.
      const isForeign = node.field.kind === "number" && edit.locale !== locale;
      return isForeign && (!issue || !readEdit(node, edit)?.issue)
        ? inputText(node, value, locale)
        : edit.text;
    },
    setText,
    setValue(row, value) {
      if (value === "" && row.node.field.kind === "text") setText(row, value);
      // A copy, so that the host cannot change a value after the card has shown it.
      else
        apply(
          valuePatch(row, value === undefined ? value : (readJson([value]) as Json[])[0], edits()),
        );
    },
    remove(row) {
      const how = removal(row);
      if (!how) return;
      const edit = how === "null" ? ({ kind: "value", json: "null" } as const) : { kind: how };
      apply({ ...undoPatch(row.id, edits()), [row.id]: edit });
    },
    undo: ({ id }) => apply({ ...undoPatch(id, edits()), [keyId(id)]: edits()[keyId(id)] }),
    open: ({ id }) => apply({ [id]: { kind: "members", order: [] } }),
    addItem(parent) {
      const [patch, id] = addPatch(parent);
      apply(patch);
      return id;
    },
    removeItem: (parent, item) => apply(dropPatch(parent, item, edits())),
    moveItem: (parent, item, by) => apply(movePatch(parent, item, by)),
    setKey: ({ id }, text) => apply({ [keyId(id)]: { kind: "text", text, locale } }),
    pickVariant: (union, index) => apply(variantPatch(union, index, edits())),
  };
}
