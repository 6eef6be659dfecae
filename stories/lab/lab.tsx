import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { locatedReport } from "../../src/cli/locate.js";
import { breakages, type BreakageName } from "../examples/breakages.js";
import { replies, type ReplyName } from "../examples.js";
import { payloadText } from "../support/story.js";
import { toolbar } from "../support/toolbar.js";
import { Findings } from "./findings.js";
import { PayloadBox } from "./payload-box.js";
import { brokenForms, starts, type StartName } from "./payload.js";
import { Trial } from "./trial.js";
import "./lab.css";

/** Names of built-in things, and so all that a link may carry. */
export interface Setup {
  start: StartName;
  breakage: BreakageName | "none";
  reply: ReplyName;
}

interface LabProps {
  setup: Setup;
  /** The toolbar's settings, which a link carries too. */
  globals: Record<string, string>;
  onChange: (change: Partial<Setup>) => void;
}

interface OwnPayload {
  text: string;
  isIntact: boolean;
  isUsed: boolean;
}

/** Outlives the lab, so that a look at another story does not lose it. */
let keptPayload: OwnPayload | undefined;

export function Lab({ setup, globals, onChange }: LabProps) {
  const { start, breakage, reply } = setup;
  // The person's own payload lives here alone, and never among the story's args.
  const [own, setOwn] = useState(keptPayload);
  useEffect(() => {
    keptPayload = own;
  }, [own]);
  const [round, setRound] = useState(0);
  const usesOwn = own?.isUsed === true;
  const sound = usesOwn ? own.text : payloadText(starts[start]);
  const forms = useMemo(() => brokenForms(sound), [sound]);
  const applied = (usesOwn && own.isIntact) || breakage === "none" ? undefined : breakage;
  const text = useMemo(() => (applied && forms[applied]?.()) ?? sound, [applied, forms, sound]);
  const shown = useDeferredValue(text);
  const report = useMemo(() => locatedReport({ text: shown, line: 1, column: 1 }), [shown]);

  function pickStart(name: string): void {
    setOwn(own && { ...own, isIntact: true, isUsed: name === "own" });
    onChange({ breakage: "none", ...(name !== "own" && { start: name as StartName }) });
  }

  function pickBreakage(name: Setup["breakage"]): void {
    setOwn(own && { ...own, isIntact: false });
    onChange({ breakage: name });
  }

  return (
    <div className="lab" lang="en">
      <div>
        <label className="lab-field">
          Start from
          <select
            value={usesOwn ? "own" : start}
            onChange={({ target }) => pickStart(target.value)}
          >
            {own && <option value="own">Your own payload</option>}
            {options(starts)}
          </select>
        </label>
        <fieldset>
          <legend>Break it</legend>
          {(Object.keys(breakages) as BreakageName[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={applied === name && forms[name] !== undefined}
              disabled={!forms[name]}
              title={forms[name] ? undefined : "This payload has nothing to break in this way."}
              onClick={() => pickBreakage(applied === name ? "none" : name)}
            >
              {breakages[name].title}
            </button>
          ))}
        </fieldset>
        <PayloadBox
          text={text}
          onChange={(typed) => setOwn({ text: typed, isIntact: true, isUsed: true })}
        />
        {usesOwn ? (
          <p className="lab-hint">Your own payload has no link. To share it, send the text.</p>
        ) : (
          <a href={linkTo(setup, globals)} target="_blank" rel="noreferrer">
            Link to this scenario
          </a>
        )}
      </div>
      <div>
        <div className="lab-bar">
          <label className="lab-field">
            The server answers
            <select
              value={reply}
              onChange={({ target }) => onChange({ reply: target.value as ReplyName })}
            >
              {options(replies)}
            </select>
          </label>
          <button type="button" onClick={() => setRound(round + 1)}>
            Reset the card
          </button>
        </div>
        <Trial key={`${round} ${shown}`} text={shown} reply={replies[reply]} />
      </div>
      <div>
        <Findings report={report} />
      </div>
    </div>
  );
}

function options(items: Record<string, { title: string }>) {
  return Object.entries(items).map(([value, { title }]) => (
    <option key={value} value={value}>
      {title}
    </option>
  ));
}

function linkTo({ start, breakage, reply }: Setup, globals: LabProps["globals"]): string {
  const args = `start:${start};breakage:${breakage};reply:${reply}`;
  const settings = Object.keys(toolbar).map((name) => `${name}:${globals[name]}`);
  return `./?path=/story/lab--mismatch-lab&args=${args}&globals=${settings.join(";")}`;
}
