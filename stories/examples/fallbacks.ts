import type { JsonObject, Proposal } from "approval-card-kit/core";
import { breakages, type BreakageName } from "./breakages.js";
import { cardLimit, customerNotice, feeChange, galleryUpload } from "./everyday.js";
import type { Example } from "./example.js";

function broken(proposal: Proposal, name: BreakageName): JsonObject {
  return breakages[name].apply(proposal as unknown as JsonObject)!;
}

/** One for each diagnostic code. */
export const fallbacks = {
  proposalInvalid: {
    title: "proposal-invalid",
    about: "The entry shows one amount and the call has another. It can only be rejected.",
    proposal: broken(cardLimit, "contradictEntry"),
    expects: { mode: "invalid", codes: ["proposal-invalid"] },
  },
  notJson: {
    title: "proposal-invalid: not JSON",
    about: "A login page came in place of the proposal. With no id, there is nothing to reject.",
    proposal: "<!doctype html><title>Sign in</title>",
    expects: { mode: "invalid", codes: ["proposal-invalid"] },
  },
  tooLarge: {
    title: "too-large",
    about: "More rows than a person could read.",
    proposal: broken(feeChange, "tooManyRows"),
    expects: { mode: "invalid", codes: ["too-large"] },
  },
  numberInexact: {
    title: "number-inexact",
    about: "The host ran JSON.parse on a 64-bit id, which may have lost its last digits.",
    proposal: { ...cardLimit, arguments: { ...cardLimit.arguments, cardId: 2 ** 60 } },
    expects: { mode: "invalid", codes: ["number-inexact"] },
  },
  nothingToShow: {
    title: "nothing-to-show",
    about: "The call has arguments, and nothing shows them.",
    proposal: broken(cardLimit, "showNothing"),
    expects: { mode: "invalid", codes: ["nothing-to-show"] },
  },
  formInvalid: {
    title: "form-invalid",
    about: "The form is no JSON Schema, so the card shows the fields alone.",
    proposal: broken(galleryUpload, "corruptForm"),
    expects: { mode: "read-only", codes: ["form-invalid"] },
  },
  formMismatch: {
    title: "form-mismatch",
    about: "An argument was renamed, and the form still has the old name.",
    proposal: broken(galleryUpload, "renameArgument"),
    expects: { mode: "read-only", codes: ["form-mismatch"] },
  },
  fieldUnsupported: {
    title: "field-unsupported",
    about: "One property refers to a definition that is gone. The others stay editable.",
    proposal: broken(feeChange, "danglingReference"),
    expects: { mode: "partial", codes: ["field-unsupported"] },
  },
  valueMismatch: {
    title: "value-mismatch",
    about: "The proposed hub is no longer among the choices.",
    proposal: broken(galleryUpload, "dropChoice"),
    expects: { mode: "partial", codes: ["value-mismatch"] },
  },
  ruleSkipped: {
    title: "rule-skipped",
    about: "A pattern that only Java can run is left to the server.",
    proposal: broken(customerNotice, "javaPattern"),
    expects: { codes: ["rule-skipped"] },
  },
  keyIgnored: {
    title: "key-ignored",
    about: "The deadline has no offset, so the card goes on without one.",
    proposal: broken(galleryUpload, "localDeadline"),
    expects: { codes: ["key-ignored"] },
  },
} satisfies Record<string, Example>;
