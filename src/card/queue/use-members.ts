import { useMemo, useState } from "react";
import { outcomeFinder } from "../../core/decision/outcome.js";
import { lineageOf } from "../../core/proposal/lineage.js";
import { parseProposal, type ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Member } from "./queue-state.js";

export interface KeyedMember extends Member {
  key: string;
}

/** Remembers the last list, so that one arrival does not parse the others again. */
function createParser(): (inputs: readonly unknown[]) => Map<unknown, ParsedProposal> {
  let known = new Map<unknown, ParsedProposal>();
  return (inputs) => {
    // Anything but a list is shown as one invalid proposal.
    const list: readonly unknown[] = Array.isArray(inputs) ? inputs : [undefined];
    return (known = new Map(
      list.map((input) => [input, known.get(input) ?? parseProposal(input)]),
    ));
  };
}

/** Parses each proposal once, and drops repeats of one. */
export function useMembers(
  inputs: readonly unknown[],
  outcomes: Record<string, unknown> | undefined,
): KeyedMember[] {
  const [parseAll] = useState(createParser);
  const parsed = useMemo(() => parseAll(inputs), [parseAll, inputs]);

  return useMemo(() => {
    // Proposals with no readable id cannot be told apart, so each keeps its own card.
    const distinct = new Map(
      [...parsed.values()].map((one, at) => [
        one.approvalId === undefined ? String(at) : one.identity,
        one,
      ]),
    );
    const outcomeOf = outcomeFinder(outcomes, [...distinct.values()]);
    const keys = new Set<string>();
    return [...distinct].map(([name, proposal]) => {
      // By id, so that a card whose arguments change stays in place and says so.
      const key = keys.has(lineageOf(proposal)) ? name : lineageOf(proposal);
      keys.add(key);
      return { proposal, outcome: outcomeOf(proposal.approvalId), key };
    });
  }, [parsed, outcomes]);
}
