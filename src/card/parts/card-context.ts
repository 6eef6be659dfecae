import { createContext, useContext } from "react";
import type { Components } from "../options.js";
import type { Editor } from "../state/editor.js";
import type { Wording } from "../wording/wording.js";

/** What every row needs. It does not change with an edit, so a keystroke redraws one row. */
export interface CardTools {
  words: Wording;
  editor: Editor;
  components?: Components;
  idPrefix: string;
  /** Sets the groups of an earlier value apart from the current ones, for screen readers. */
  namePrefix?: string;
  isEditing: boolean;
  wasAttempted: boolean;
  /** Moves focus, after the next render, to the first control of a row, or to one of its tools. */
  focusRow: (id: string, action?: string) => void;
}

export const CardContext = createContext<CardTools | undefined>(undefined);

export function useCard(): CardTools {
  return useContext(CardContext) as CardTools;
}
