import { format } from "@cfworker/json-schema";

export type MomentKind = "date" | "time" | "date-time";

export function isMomentKind(kind: string | undefined): kind is MomentKind {
  return kind === "date" || kind === "time" || kind === "date-time";
}

/** A date or time in its written parts. No `Date` is involved, so nothing can shift. */
export interface Moment {
  /** `2027-01-05`, or empty for a time. */
  date: string;
  /** The `T` or space between date and time. */
  separator: string;
  /** `09:30`, or empty for a date. */
  clock: string;
  /** `:00`, or empty where they were left out. */
  seconds: string;
  /** `.123456`, or empty. */
  fraction: string;
  /** `Z`, `+09:00`, or empty for a local time. */
  offset: string;
}

const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const MOMENT = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\d)?([T ])?(?:(${CLOCK})(?:(:[0-5]\d)(\.\d+)?)?(Z|[+-]${CLOCK})?)?$`,
  "i",
);

export function readMoment(kind: MomentKind, text: string): Moment | undefined {
  const match = MOMENT.exec(text);
  if (!match) return undefined;
  const [, date = "", separator = "", clock = "", seconds = "", fraction = "", offset = ""] = match;
  const hasItsParts =
    Boolean(date) === (kind !== "time") &&
    Boolean(clock) === (kind !== "date") &&
    Boolean(separator) === (kind === "date-time");
  if (!hasItsParts || (date && !isRealDate(date))) return undefined;
  return { date, separator, clock, seconds, fraction, offset };
}

function isRealDate(date: string): boolean {
  return !date.startsWith("0000") && format.date?.(date) === true;
}

/** Milliseconds since 1970 for a date-time with an offset. */
export function readInstant(text: string): number | undefined {
  const moment = readMoment("date-time", text);
  if (!moment?.offset) return undefined;
  const { date, clock, seconds, fraction, offset } = moment;
  return Date.parse(`${date}T${clock}${seconds}${fraction.slice(0, 4)}${offset.toUpperCase()}`);
}

/** The text for a native date or time input, which has no place for fraction or offset. */
export function momentInputText({ date, clock, seconds }: Moment): string {
  return date + (date && clock && "T") + clock + (seconds === ":00" ? "" : seconds);
}

/**
 * The values that typed text could stand for, the best first. An edit keeps the offset, or the
 * lack of one; a first value takes the person's own offset.
 */
export function momentsFromInput(kind: MomentKind, text: string, before?: Moment): string[] {
  const typed = readMoment(kind, text.trim());
  if (!typed) return [];
  if (kind === "date") return [typed.date];
  const seconds = typed.seconds || ":00";
  const isSameTime = typed.clock === before?.clock && seconds === (before.seconds || ":00");
  const fraction = /[1-9]/.test(typed.fraction)
    ? typed.fraction
    : isSameTime
      ? before.fraction
      : "";
  const omitsSeconds = before?.seconds === "" && seconds === ":00" && !fraction;
  const local =
    typed.date +
    (before ?? typed).separator +
    typed.clock +
    (omitsSeconds ? "" : seconds) +
    fraction;
  const offset = typed.offset || before?.offset;
  const offsets = offset === undefined ? [localOffset(typed), "Z", ""] : [offset];
  return offsets.map((one) => local + one);
}

function localOffset({ date, clock }: Moment): string {
  const minutes = Math.round(
    -(date ? new Date(`${date}T${clock}`) : new Date()).getTimezoneOffset(),
  );
  if (minutes === 0) return "Z";
  const size = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return (minutes < 0 ? "-" : "+") + size;
}
