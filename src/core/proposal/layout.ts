import { memberId } from "../form/draft/edits.js";
import { hiddenBelow } from "../form/draft/hidden.js";
import type { Place, Tree } from "../form/draft/node.js";
import type { Form } from "../form/form.js";
import type { Path } from "../json/value.js";
import type { Proposal } from "./wire.js";

/** What is known of a proposal while its rows are laid out. */
export interface Layout {
  proposal: Proposal;
  form: Form | undefined;
  tree: Tree;
  hidden: Path[];
  /** The form describes another call, so it lends its labels and masks but no control. */
  isMismatched: boolean;
}

export function placeFor({ form, tree, hidden, isMismatched }: Layout, key: string): Place {
  return {
    id: memberId("f", key),
    tree,
    origin: [key],
    hidden: hiddenBelow(hidden, key),
    required: form?.required.has(key) ?? false,
    locked: isMismatched || form?.editable?.has(key) === false,
  };
}
