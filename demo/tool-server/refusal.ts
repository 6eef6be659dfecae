import type { FieldError } from "approval-card-kit/core";

/** A "no" whose message is fit to show. Any other error stays in the server's log. */
export class Refusal extends Error {
  /** With `retry`, the request stays open and the person can decide again. */
  constructor(
    message: string,
    readonly retry?: { fieldErrors?: FieldError[] },
  ) {
    super(message);
  }
}
