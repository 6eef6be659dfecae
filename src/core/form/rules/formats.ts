import { format } from "@cfworker/json-schema";
import { readMoment, type MomentKind } from "../typing/moment.js";

type TextCheck = (text: string) => boolean;

/** Java leaves out the offset, and the seconds when they are zero. Both are valid here. */
function momentCheck(kind: MomentKind): TextCheck {
  return (text) => readMoment(kind, text) !== undefined || format[kind]?.(text) === true;
}

/** ISO 8601, as Java writes it. RFC 3339 has no `PT0.5S`, `PT1H30S` or `PT-5M`. */
const ISO_DURATION =
  /^-?P(?=.)(?:-?\d+Y)?(?:-?\d+M)?(?:-?\d+W)?(?:-?\d+D)?(?:T(?=.)(?:-?\d+H)?(?:-?\d+M)?(?:-?\d+(?:[.,]\d+)?S)?)?$/;

/** Browsers and servers take `?ids[]=1`, though RFC 3986 does not. */
function withEscapedQuery(text: string): string {
  return text.replace(/\?[^]*/, (query) =>
    query.replace(/[[\]]/g, (escape) => encodeURIComponent(escape)),
  );
}

const OWN_CHECKS = new Map<string, TextCheck>([
  ["time", momentCheck("time")],
  ["date-time", momentCheck("date-time")],
  // The library's `url` expression backtracks without bound, and refuses intranet hosts.
  ["url", (text) => format.iri?.(withEscapedQuery(text)) === true],
  ["uri", (text) => format.uri?.(withEscapedQuery(text)) === true],
  ["duration", (text) => ISO_DURATION.test(text)],
]);

/** The check for a `format`, or `undefined` for one that is only a hint. */
export function formatCheck(name: string): TextCheck | undefined {
  return OWN_CHECKS.get(name) ?? (Object.hasOwn(format, name) ? format[name] : undefined);
}

const HOOK = "approval-card-kit";

/**
 * A subschema that runs our own check on a text. The library's one extension point is its table
 * of formats, and it reads `format` just before it calls the entry of that name.
 */
export function textRule(check: TextCheck): { readonly format: string } {
  return {
    get format(): string {
      format[HOOK] = check;
      return HOOK;
    },
  };
}

/** Lets go of the last check, and with it of the form that it belongs to. */
export function releaseTextRule(): void {
  format[HOOK] = Boolean;
}
