import { serializeDecision, type Decision } from "./decision.js";
import { readOutcome, type Outcome } from "./outcome.js";

type HeaderValues = ConstructorParameters<typeof Headers>[0];

export interface HttpOptions {
  /** Default: the global `fetch`, which sends cookies to the same origin. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** A function is called for each request, which suits a CSRF token that rotates. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
}

export interface HttpHandlers {
  onDecision: (decision: Decision) => Promise<Outcome>;
  onCheck: (approvalId: string) => Promise<Outcome>;
}

/** After a redirect, the 401 is another page's, and the post itself may have run. */
export function isDenied({ status, redirected }: Response): boolean {
  return (status === 401 || status === 403) && !redirected;
}

/**
 * Handlers for a plain server: the decision is posted to `url`, and `url/{approvalId}` is fetched to
 * check. Any reply that is not an outcome gives `unknown`. Nothing is retried.
 */
export function overHttp(url: string | URL, options: HttpOptions = {}): HttpHandlers {
  async function request(address: string, body?: string): Promise<Outcome> {
    const { fetch: send = fetch, headers: given } = options;
    const isPost = body !== undefined;
    try {
      const headers = new Headers(typeof given === "function" ? await given() : given);
      if (!headers.has("Accept")) headers.set("Accept", "application/json");
      if (isPost) headers.set("Content-Type", "application/json");
      const init = { method: isPost ? "POST" : "GET", headers, body, cache: "no-store" } as const;
      const response = await send(address, init);
      const outcome = readOutcome(await response.text().catch(() => ""));

      if (
        isPost &&
        isDenied(response) &&
        (!outcome || outcome.status === "unknown" || outcome.status === "refused")
      ) {
        return { retryable: true, ...outcome, status: "refused" };
      }
      // A gateway's error page can have a "status" too, and "pending" reopens a card.
      return outcome && (response.ok || outcome.status !== "pending")
        ? outcome
        : { status: "unknown" };
    } catch {
      return { status: "unknown" };
    }
  }

  return {
    onDecision: (decision) => request(String(url), serializeDecision(decision)),
    onCheck(approvalId) {
      const id = `/${encodeURIComponent(approvalId)}`;
      return request(String(url).replace(/\/?(?=[?#]|$)/, () => id));
    },
  };
}
