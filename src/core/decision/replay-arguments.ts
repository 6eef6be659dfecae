import type { Edit, Edits } from "../form/draft/edits.js";
import { replay } from "../form/draft/replay.js";
import type { Sheet } from "../form/draft/review.js";
import { member, type JsonObject } from "../json/value.js";

/** The edits by which the card would come closest to these arguments. */
export function replayArguments({ nodes }: Sheet, values: JsonObject): Edits {
  const edits: Record<string, Edit | undefined> = {};
  for (const node of nodes) {
    if (!node.locked) replay(node, member(values, node.origin[0] as string), edits);
  }
  return edits;
}
