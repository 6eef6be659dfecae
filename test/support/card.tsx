import { fireEvent, render, screen, within } from "@testing-library/react";
import { ApprovalCard, ApprovalProvider, type ApprovalCardProps } from "approval-card-kit";
import type { Decision, Diagnostic } from "approval-card-kit/core";
import { StrictMode } from "react";

export function proposal(values: object, properties?: object, more: object = {}) {
  return {
    proposalType: "approval.required",
    approvalId: "ap-1",
    tool: "updateRecord",
    risk: "medium",
    arguments: values,
    ...(properties && { form: { type: "object", properties } }),
    ...more,
  };
}

/** A proposal as text, for numbers that an object literal would round. */
export function proposalText(values: string, properties: string) {
  return `{"proposalType":"approval.required","approvalId":"ap-1","tool":"updateRecord","arguments":${values},"form":{"type":"object","properties":${properties}}}`;
}

/** Renders a card in Strict Mode, in a scope of its own. */
export function showCard(sent: unknown, props: Partial<ApprovalCardProps> = {}) {
  const decisions: Decision[] = [];
  const diagnostics: Diagnostic[] = [];
  const tree = (changes: Partial<ApprovalCardProps> & { key?: string } = {}) => {
    const { key, ...all } = { proposal: sent, ...props, ...changes };
    const onDecision = (decision: Decision) => {
      decisions.push(decision);
      return all.onDecision?.(decision);
    };
    return (
      <StrictMode>
        <ApprovalProvider>
          <ApprovalCard
            key={key}
            onDiagnostic={(one) => diagnostics.push(one)}
            {...all}
            onDecision={onDecision}
          />
        </ApprovalProvider>
      </StrictMode>
    );
  };
  const view = render(tree());
  const root = () => view.container.querySelector<HTMLElement>("[data-approval-card]")!;
  return {
    decisions,
    diagnostics,
    root,
    state: () => root().dataset.state,
    update: (changes: Parameters<typeof tree>[0]) => view.rerender(tree(changes)),
    unmount: view.unmount,
    /** All that reached the page: the markup and the values of the controls. */
    everything: () => [root().outerHTML, ...controlValues(root())].join("\n"),
    visibleText: () => [root().textContent, ...controlValues(root())].join("\n"),
    /** Presses Approve, and gives the arguments that were sent, if any. */
    approve(): any {
      const before = decisions.length;
      const button = root().querySelector('[data-action="approve"]');
      if (button) fireEvent.click(button);
      const sentNow = decisions[before];
      return sentNow?.action === "approve" ? sentNow.arguments : undefined;
    },
  };
}

function controlValues(root: HTMLElement) {
  return [...root.querySelectorAll<HTMLInputElement>("input, textarea, select")].map(
    ({ value }) => value,
  );
}

export function control(label: string, area: HTMLElement = document.body) {
  return within(area).getByLabelText<HTMLInputElement>(label, {
    selector: "input, textarea, select",
  });
}

export const group = (name: string) => screen.getByRole("group", { name });

export function fill(label: string, value: string, area?: HTMLElement) {
  fireEvent.change(control(label, area), { target: { value } });
}

export function choose(label: string, option: string, area?: HTMLElement) {
  const select = control(label, area);
  fireEvent.change(select, {
    target: {
      value: within(select).getByRole<HTMLOptionElement>("option", { name: option }).value,
    },
  });
}

export function toggle(label: string, area?: HTMLElement) {
  fireEvent.click(control(label, area));
}

export function press(name: string | RegExp, area: HTMLElement = document.body) {
  fireEvent.click(within(area).getByRole("button", { name }));
}

export function unfold() {
  for (const button of screen.queryAllByRole("button", {
    name: /optional field/,
    expanded: false,
  })) {
    fireEvent.click(button);
  }
}
