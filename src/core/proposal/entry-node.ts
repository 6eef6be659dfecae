import { memberId } from "../form/draft/edits.js";
import { hidesAll } from "../form/draft/hidden.js";
import { createNode, type Fallback, type Node, type Place } from "../form/draft/node.js";
import { holdsCovered } from "../form/fields/cover.js";
import type { Field } from "../form/fields/field.js";
import { fits } from "../form/fields/fit.js";
import { inferField } from "../form/fields/inferred.js";
import { keyAsWords } from "../form/typing/words.js";
import { isContainer, member, type Json } from "../json/value.js";
import { endsAlike, showsOtherNumber, showsValue } from "./entries.js";
import { givesAway } from "./giveaways.js";
import { placeFor, type Layout } from "./layout.js";
import type { Entry } from "./wire.js";

const ENTRY_MISMATCH: Fallback = {
  code: "value-mismatch",
  reason: "Its entry shows neither the value nor the title of its choice.",
};

const NO_SUCH_ARGUMENT: Fallback = {
  code: "value-mismatch",
  reason: 'The "name" of its entry is not among the arguments.',
};

/** The row for an entry of `fields`. `rivals` are the entries for its key, itself included. */
export function entryNode(
  layout: Layout,
  entry: Entry,
  at: number,
  key: string | undefined,
  rivals: Entry[],
): Node | undefined {
  const { form, proposal, tree, isMismatched } = layout;
  const field = key === undefined ? undefined : form?.properties.get(key);
  const value = key === undefined ? undefined : member(proposal.arguments, key);
  const shown = entry.value ?? undefined;
  const cover = field ?? (key === undefined ? undefined : form?.cover(key));
  const unnamed: Place = { id: "", tree, origin: [], hidden: [], required: false };
  const place: Place = Object.assign(key === undefined ? unnamed : placeFor(layout, key), {
    hasEntry: true,
    label: entry.label.trim() || keyAsWords(key ?? ""),
    unit: entry.unit?.trim() || field?.unit,
    masked: entry.mask != null || cover?.masked || rivals.some(({ mask }) => mask != null),
    secret: cover?.secret,
  });
  const id = memberId("e", at);

  /** A read-only node for what the entry says. The masks inside its property still hold. */
  function display(content: Json | undefined, extra?: Partial<Place>, preferred?: Field): Node {
    const drawn = field && isContainer(content) && holdsCovered(field) ? field : preferred;
    const own = { ...place, id, locked: true, ...extra };
    return createNode(drawn ?? inferField(content), content, own);
  }

  function withProperty(property: Field): Node {
    // With two entries for one value, an edit would leave the other one stale.
    const isSole = rivals.length === 1;
    const node = createNode(property, value, isSole ? place : { ...place, id, locked: true });
    const agrees =
      shown === undefined ||
      (value !== undefined &&
        (showsValue(shown, value, property, place.hidden) ||
          (node.masked && endsAlike(shown, value))));
    // `x-editable` locks an id so that its entry can give its name.
    const isName = place.locked && (isMismatched || !showsOtherNumber(shown, value));
    const isSound = isName || (agrees && (isSole || place.masked || property.readOnly));
    const fallback = node.fallback ?? (isSound ? undefined : ENTRY_MISMATCH);
    return shown !== undefined && (fallback || !agrees)
      ? display(shown, { fallback })
      : Object.assign(node, { fallback });
  }

  function alone(): Node {
    const isOneSided = shown === undefined ? value != null : value === undefined;
    const isAtOdds =
      key !== undefined && (isOneSided || (!place.masked && showsOtherNumber(shown, value)));
    const fault = value === undefined ? NO_SUCH_ARGUMENT : ENTRY_MISMATCH;
    const fallback = isAtOdds && !isMismatched ? fault : undefined;
    return display(shown, { fallback, withheld: isAtOdds && shown === undefined });
  }

  // A name that the server looked up for a hidden id is not the id.
  const isLookUp = hidesAll(place.hidden);
  if (isLookUp && (shown === undefined || givesAway(shown, value))) return undefined;
  if (isLookUp) place.hidden = [];
  const node = isLookUp ? display(shown) : field ? withProperty(field) : alone();
  const { previous } = entry;
  if (previous != null && !(isLookUp && givesAway(previous, value))) {
    const preferred = field && !isLookUp && fits(field, previous) ? field : undefined;
    node.previous = display(previous, { id: memberId("p", at) }, preferred);
  }
  return node;
}
