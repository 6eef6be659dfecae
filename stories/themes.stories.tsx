import type { Meta, StoryObj } from "@storybook/react-vite";
import type { ApprovalOptions } from "approval-card-kit";
import { examples } from "./examples.js";
import { Scenario } from "./support/scenario.js";
import brand from "./themes/brand.css?raw";
import shadcnHost from "./themes/shadcn-host.css?raw";
import shadcn from "./themes/shadcn.css?raw";

/** A host changes the look with `--ack-*` custom properties. */
export default {
  title: "Themes",
  parameters: { width: "full", controls: { disable: true } },
} satisfies Meta;

function Sampler({ className = "", ...options }: ApprovalOptions & { className?: string }) {
  return (
    <div className={`gallery ${className}`}>
      {(["errors", "restored", "valueMismatch", "wireTransfer"] as const).map((name) => (
        <Scenario key={name} example={examples[name]} {...options} />
      ))}
    </div>
  );
}

export const Rebranded: StoryObj = {
  render: () => (
    <>
      <style>{brand}</style>
      <Sampler className="brand" />
    </>
  ),
};

/** The toolbar's theme sets shadcn's `dark` class, and nothing else. */
export const Shadcn: StoryObj = {
  name: "shadcn/ui",
  render: (_, { globals }) => (
    <div style={{ colorScheme: "normal" }}>
      <style>{shadcnHost + shadcn}</style>
      <Sampler className={globals.theme === "dark" ? "dark" : ""} />
    </div>
  ),
};

export const ForcedLight: StoryObj = { render: () => <Sampler theme="light" /> };
export const ForcedDark: StoryObj = { render: () => <Sampler theme="dark" /> };
