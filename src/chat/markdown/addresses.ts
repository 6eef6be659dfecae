import { webAddress } from "../../core/proposal/envelope.js";

/** Stands for the page, so that an address reads the same on a server and in a browser. */
const PAGE = "https://page.invalid";

/** The address if it is http, https, mailto, tel or relative. */
export function linkAddress(href: string): string | undefined {
  return /^(mailto|tel):/i.test(href) || webAddress(href, PAGE) ? href : undefined;
}

/**
 * The address if the host allows its origin. Fetching an image sends its address, and so whatever a
 * model wrote into it, with no click.
 */
export function imageAddress(href: string, origins: readonly string[] = []): string | undefined {
  const address = origins.length > 0 ? webAddress(href, location.href) : undefined;
  const origin = address && new URL(address).origin;
  const isAllowed = origins.some((one) => {
    const allowed = webAddress(one);
    return allowed && new URL(allowed).origin === origin;
  });
  return isAllowed ? address : undefined;
}
