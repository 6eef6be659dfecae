import type { Step } from "../examples.js";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function found<Part>(part: Part | null | undefined, name: string): Part {
  if (part == null) throw new Error(`The example has a step for "${name}", which the card lacks.`);
  return part;
}

function field(root: Element, name: string): Field {
  const label = [...root.querySelectorAll("label")].find((one) => one.textContent === name);
  return found(label?.control, name) as Field;
}

function enter(target: Field, value: string): void {
  // React ignores a value that is set through the element's own setter.
  Reflect.set(Object.getPrototypeOf(target), "value", value, target);
  target.dispatchEvent(new Event("change", { bubbles: true }));
}

function press(root: Element, action: string): void {
  found(root.querySelector<HTMLElement>(`[data-action="${action}"]`), action).click();
}

/** Lets React draw, and an instant reply land. */
const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Does an example's steps on the card inside `root`, for as long as it is on the page. */
export async function perform(root: Element, steps: Step[]): Promise<void> {
  for (const step of steps) {
    await settle();
    if (!root.isConnected) return;
    if ("press" in step) press(root, step.press);
    else if ("toggle" in step) field(root, step.toggle).click();
    else if ("fill" in step) enter(field(root, step.fill), step.text);
    else if ("choose" in step) {
      const select = field(root, step.choose) as HTMLSelectElement;
      const option = [...select.options].find(({ text }) => text === step.option);
      enter(select, found(option, step.option).value);
    } else {
      press(root, "add-reason");
      await settle();
      enter(found(root.querySelector<Field>('[part="actions"] textarea'), "reason"), step.reason);
    }
  }
  await settle();
}
