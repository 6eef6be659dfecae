import { hiddenValues } from "../../core/form/draft/hidden.js";
import { member, type Json } from "../../core/json/value.js";
import { blankOut, leavesOf } from "../../core/proposal/giveaways.js";
import { hiddenPaths } from "../../core/proposal/sheet.js";
import type { Proposal } from "../../core/proposal/wire.js";

/** For a proposal that `proposalFor` made: blanks out of a text what its card hides or masks. */
export function concealer(proposal: Json | undefined): (text: string) => string {
  const { arguments: values = {}, fields = [], hidden } = (proposal ?? {}) as Partial<Proposal>;
  const masked = fields.filter(({ mask, value }) => mask ?? value === undefined);
  const secrets = [
    ...hiddenValues(values, hiddenPaths({ hidden })),
    ...masked.map(({ name }) => member(values, name ?? "")),
  ].flatMap(leavesOf);
  return (text) => blankOut(text, secrets, secrets);
}
