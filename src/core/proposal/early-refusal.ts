import { LIMITS, TooManyRowsError } from "../json/limits.js";
import { tryReadJson } from "../json/read.js";
import { isObject } from "../json/value.js";
import { abridge } from "./abridge.js";
import { checkEssentials, readEnvelope, type Envelope } from "./envelope.js";
import { readSheet } from "./sheet.js";
import type { Proposal } from "./wire.js";

/** Past this many characters, parsing it all would hold up a refusal. */
const LONG_TEXT = 200_000;

/** The envelope of a long text, if the heads of its lists and objects already make too many rows. */
export function envelopeIfOverlong(input: unknown): Envelope | undefined {
  const isLong = typeof input === "string" && input.length > LONG_TEXT;
  const raw = isLong && input.length <= LIMITS.bytes ? tryReadJson(abridge(input)) : undefined;
  if (!isObject(raw)) return undefined;
  const envelope = readEnvelope(raw, []);
  try {
    checkEssentials(raw, envelope);
    readSheet(raw as unknown as Proposal, []);
  } catch (error) {
    // Any other fault may come of the cut, and the whole text will tell.
    if (error instanceof TooManyRowsError && !error.dependsOnValues) return envelope;
  }
  return undefined;
}
