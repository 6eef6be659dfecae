import { tryReadJson } from "../../core/json/read.js";
import { isObject } from "../../core/json/value.js";
import type { AdapterOptions } from "./approvals.js";
import { listOf, textAt } from "./loose.js";
import { asSent, canEdit, faultIn, settingsFor, unreadable, type Call } from "./proposal-for.js";

/**
 * A proposal that the server wrote itself, less whatever the reply cannot carry. `fallback` gives
 * the keys that it leaves out.
 */
export function carriedProposal(
  carried: unknown,
  fallback: Omit<Call, "arguments" | "tool"> & { editable?: string[] },
  options: AdapterOptions,
): { proposal: unknown; approvalId: string } {
  const { edits, offers, expiresAt } = fallback;
  const sent = tryReadJson(carried);
  const approvalId = textAt(sent, "approvalId") ?? fallback.approvalId;
  const source = options.source ?? fallback.source ?? textAt(sent, "source");
  if (!isObject(sent)) {
    const fault = faultIn("The proposal", carried);
    return { approvalId, proposal: unreadable({ approvalId, source, offers }, fault) };
  }
  const isLocked = !canEdit(edits, sent.arguments ?? null);
  const form = isObject(sent.form) && Object.keys(sent.form).length > 0 ? sent.form : undefined;
  const own = form?.["x-editable"];
  const editable = (isLocked ? [] : fallback.editable)?.filter(
    (key) => own == null || listOf(own).includes(key),
  );
  const { hidden } = settingsFor(options, textAt(sent, "tool"));
  const isSooner = !(Date.parse(textAt(sent, "expiresAt") ?? "") <= Date.parse(expiresAt ?? ""));
  const proposal = {
    ...sent,
    approvalId,
    source,
    offers: Array.isArray(sent.offers)
      ? offers.filter((offer) => listOf(sent.offers).includes(offer))
      : offers,
    ...(expiresAt && isSooner && { expiresAt }),
    ...(form && editable && { form: { ...form, "x-editable": editable } }),
    ...(hidden && { hidden: [sent.hidden ?? [], hidden].flat() }),
  };
  return { approvalId, proposal: asSent(proposal) };
}
