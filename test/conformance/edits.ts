import { fireEvent } from "@testing-library/react";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const TEXTS = ["edited", "7", "0.5", "name@example.com", "https://example.com/a", '"edited"'];
const MOMENTS: Record<string, string[]> = {
  date: ["2027-03-04"],
  time: ["10:15"],
  "datetime-local": ["2027-03-04T10:15"],
};

/** What a person might put in a control, judging only by what it holds. */
function candidates(control: Control): string[] {
  const { value } = control;
  if ("options" in control) return [...control.options].map((one) => one.value).filter(Boolean);
  const nearby = [1, -1].map((step) => value.replace(/\d+(?=\D*$)/, (n) => String(+n + step)));
  return MOMENTS[control.type] ?? [...nearby, `${value}x`, value + value.slice(-1), ...TEXTS];
}

function clickAll(root: Element, selector: string) {
  for (const button of root.querySelectorAll(selector)) fireEvent.click(button);
}

/** Tries edits, undoing each that the card blocks, until it sends one. Nested controls go first. */
export function tryEdits(root: HTMLElement, approve: () => string | undefined) {
  function tryControls(area: Element) {
    const depth = (control: Control) => control.closest<HTMLElement>("[data-row]")!.dataset.row!;
    const controls = [...area.querySelectorAll<Control>("[data-row] :is(input, textarea, select)")]
      .filter((one) => one.type !== "search" && !one.closest('[data-layout="picker"]'))
      .sort((a, b) => depth(b).split("_").length - depth(a).split("_").length);
    for (const control of controls) {
      const texts = control.type === "checkbox" ? [undefined] : candidates(control);
      for (const text of texts.filter((one) => one !== control.value)) {
        if (text === undefined) fireEvent.click(control);
        else fireEvent.change(control, { target: { value: text } });
        const decision = approve();
        const isVerbatim = !("options" in control) && control.dataset.kind !== "json";
        if (decision) return { decision, typed: isVerbatim ? text : undefined };
        clickAll(control.closest("[data-row]")!, '[data-action="undo"]');
      }
    }
    return undefined;
  }

  const withValues = tryControls(root);
  if (withValues) return withValues;
  clickAll(root, '[data-action="show-optional"]');
  const optional = tryControls(root);
  if (optional) return optional;
  // All that is left is an empty list or map.
  fireEvent.click(root.querySelector('[data-action="add"]') ?? root);
  for (const empty of root.querySelectorAll<HTMLInputElement>("[data-row] input")) {
    if (empty.type === "text") fireEvent.change(empty, { target: { value: "1" } });
  }
  const decision = approve();
  return decision ? { decision, typed: undefined } : tryControls(root);
}
