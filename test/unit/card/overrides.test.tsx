import { fireEvent, render, renderHook, screen } from "@testing-library/react";
import { ApprovalProvider, useApproval } from "approval-card-kit";
import type { ButtonProps, ControlProps, UseApprovalOptions } from "approval-card-kit";
import { expect, test, vi } from "vitest";
import { control, fill, press, proposal, showCard } from "../../support/card.js";

function UserPicker({ inputProps, value, onChange }: ControlProps) {
  return (
    <input
      {...inputProps}
      data-own=""
      value={typeof value === "string" ? value.slice(1) : ""}
      onChange={({ target }) => onChange(target.value ? `@${target.value}` : undefined)}
    />
  );
}

const owner = { type: "string", format: "handle", "x-widget": "user", maxLength: 5 };

test.each([
  { widgets: { user: UserPicker } },
  { formats: { handle: UserPicker } },
  { kinds: { text: UserPicker } },
])("a host's control keeps rules, change tracking and undo: %#", (components) => {
  const card = showCard(proposal({ owner: "@ana" }, { owner }), { components });
  fill("Owner", "benjamin");
  expect(card.approve()).toBeUndefined();
  expect(control("Owner")).toHaveFocus();
  expect(control("Owner")).toHaveAccessibleDescription("Enter at most 5 characters.");
  press("Undo change to Owner");
  expect(control("Owner")).toHaveValue("ana");
  fill("Owner", "ben");
  expect(card.visibleText()).toContain("@ana → @ben");
  expect(card.approve()).toEqual({ owner: "@ben" });
});

test("a host's control for an object cannot change its hidden keys", () => {
  const Place = ({ inputProps, onChange }: ControlProps) => (
    <button {...inputProps} onClick={() => onChange({ city: "Busan", geoId: "forged" })} />
  );
  const place = { properties: { city: { type: "string" } }, "x-widget": "place" };
  const card = showCard(proposal({ place: { city: "Seoul", geoId: "g-1" } }, { place }), {
    components: { widgets: { place: Place } },
  });
  press("Place");
  expect(card.approve()).toEqual({ place: { city: "Busan", geoId: "g-1" } });
});

test("a host's buttons decide", () => {
  const Button = ({ variant, ...props }: ButtonProps) => <button {...props} className={variant} />;
  const card = showCard(proposal({}), { components: { Button } });
  expect(screen.getByRole("button", { name: "Reject" })).toHaveClass("secondary");
  press("Reject");
  expect(card.state()).toBe("rejected");
});

test("a host's control that throws takes only its card down", () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const Broken = () => {
    throw new Error("broken");
  };
  const card = showCard(proposal({ owner: "a" }, { owner }), {
    components: { kinds: { text: Broken } },
  });
  expect(card.visibleText()).toContain("could not be displayed");
  expect(card.diagnostics).not.toEqual([]);
});

test("useApproval gives a host's own markup all of the behaviour", () => {
  function Own(props: UseApprovalOptions) {
    const { rows, editor, words, state, approve } = useApproval(props);
    return (
      <div>
        {rows.map((row) => (
          <input
            key={row.id}
            aria-label={row.node.label}
            title={row.issue && words.explain(row.issue, row)}
            value={editor.text(row)}
            onChange={({ target }) => editor.setText(row, target.value)}
          />
        ))}
        <button onClick={approve}>{state}</button>
      </div>
    );
  }
  const onDecision = vi.fn(() => ({ status: "completed" }));
  const sent = proposal({ id: "x", limit: 1 }, { limit: { type: "integer", maximum: 5000 } });
  render(
    <ApprovalProvider onDecision={onDecision} locale="de">
      <Own proposal={sent} />
    </ApprovalProvider>,
  );
  fill("Limit", "6.000");
  press("pending");
  expect(control("Limit")).toHaveAccessibleDescription("Enter 5000 or less.");
  fill("Limit", "4.000");
  press("pending");
  fireEvent.click(screen.getByRole("button", { name: "completed" }));
  expect(onDecision.mock.calls).toMatchObject([[{ arguments: { id: "x", limit: 4000 } }]]);
});

test("the text for an input never holds a hidden key, an id behind a title or a masked value", () => {
  const sent = proposal(
    { payee: { name: "Ana", id: "p-1" }, hub: "hub-1", pan: "4111111111119876" },
    {
      payee: { properties: { name: { type: "string" } } },
      hub: { oneOf: [{ const: "hub-1", title: "One" }] },
      pan: { type: "string", "x-mask": "last4" },
    },
  );
  const { rows, editor } = renderHook(() => useApproval({ proposal: sent })).result.current;
  expect(rows.map(editor.text)).toEqual(["", "", ""]);
});
