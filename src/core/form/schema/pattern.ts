import { parsePattern, type Expression } from "./pattern-syntax.js";

/**
 * Tests text against a `pattern` in time linear in the text. The native engine backtracks and
 * cannot be interrupted, so one unlucky pattern would freeze the page.
 */
export type Matcher = (text: string, spend: (steps: number) => void) => boolean;

const LONGEST_SOURCE = 5000;
const MOST_STATES = 50_000;
const REMEMBERED_TEXTS = 5000;

interface State {
  /** What to consume or assert before `next`; a state with none only forks. */
  step?: Extract<Expression, { type: "char" | "edge" | "look" }>;
  next: State[];
  visited: number;
}

/** The matcher, or `undefined` if the pattern cannot be run safely. */
export function readPattern(source: string): Matcher | undefined {
  let expression: Expression;
  try {
    if (source.length > LONGEST_SOURCE) return undefined;
    expression = parsePattern(source);
    if (countStates(expression) > MOST_STATES) return undefined;
  } catch {
    return undefined;
  }
  // Each keystroke checks the whole form, and most texts in it have not changed.
  const verdicts = new Map<string, boolean>();
  return (text, spend) => {
    let verdict = verdicts.get(text);
    if (verdict === undefined) {
      verdict = matchEnds(expression, Array.from(text), false, spend).includes(1);
      if (verdicts.size >= REMEMBERED_TEXTS) verdicts.clear();
      verdicts.set(text, verdict);
    }
    return verdict;
  };
}

function countStates(expression: Expression): number {
  if ("parts" in expression) return expression.parts.reduce((n, part) => n + countStates(part), 1);
  if (expression.type === "look") return 1 + countStates(expression.body);
  if (expression.type !== "repeat") return 1;
  const copies = expression.max === Infinity ? expression.min + 1 : expression.max;
  return 1 + copies * (1 + countStates(expression.body));
}

/** Thompson's construction: the state from which `expression` leads on to `next`. */
function build(expression: Expression, next: State, backward: boolean): State {
  const fork = (...targets: State[]): State => ({ next: targets, visited: -1 });
  switch (expression.type) {
    case "either":
      return fork(...expression.parts.map((part) => build(part, next, backward)));
    case "sequence": {
      const lastFirst = backward ? expression.parts : [...expression.parts].reverse();
      return lastFirst.reduce((rest, part) => build(part, rest, backward), next);
    }
    case "repeat": {
      const { min, max, body } = expression;
      let start = fork(next);
      if (max === Infinity) start.next.push(build(body, start, backward));
      else for (let n = min; n < max; n++) start = fork(next, build(body, start, backward));
      for (let n = 0; n < min; n++) start = build(body, start, backward);
      return start;
    }
    default:
      return { step: expression, next: [next], visited: -1 };
  }
}

/** Marks each position at which a match ends or, scanning backward, begins. */
function matchEnds(
  expression: Expression,
  chars: string[],
  backward: boolean,
  spend: (steps: number) => void,
): Uint8Array {
  spend(countStates(expression));
  const accept: State = { next: [], visited: -1 };
  const start = build(expression, accept, backward);
  const ends = new Uint8Array(chars.length + 1);
  const looks = new Map<Expression, Uint8Array>();
  const isWord = (at: number): boolean => /\w/.test(chars[at] ?? "");

  function holds(step: Extract<Expression, { type: "edge" | "look" }>, at: number): boolean {
    if (step.type === "look") {
      if (!looks.has(step)) looks.set(step, matchEnds(step.body, chars, !step.behind, spend));
      return (looks.get(step)?.[at] === 1) !== step.negated;
    }
    if (step.edge === "^") return at === 0;
    if (step.edge === "$") return at === chars.length;
    return (isWord(at - 1) !== isWord(at)) === (step.edge === "\\b");
  }

  let active: State[] = [];
  for (let n = 0; n <= chars.length; n++) {
    const at = backward ? chars.length - n : n;
    const char = chars[backward ? at - 1 : at];
    const waiting = active;
    active = [];
    let steps = 0;
    for (let state: State | undefined = start; state; state = waiting.pop(), steps++) {
      if (state.visited === n) continue;
      state.visited = n;
      const { step, next } = state;
      if (state === accept) ends[at] = 1;
      else if (step?.type === "char") {
        if (char !== undefined && step.test.test(char)) active.push(next[0] as State);
      } else if (!step || holds(step, at)) for (const target of next) waiting.push(target);
    }
    spend(steps);
  }
  return ends;
}
