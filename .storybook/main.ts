import type { StorybookConfig } from "@storybook/react-vite";

// Storybook takes its plugins and aliases from vite.config.ts.
const config: StorybookConfig = {
  framework: "@storybook/react-vite",
  stories: ["../stories/*.mdx", "../stories/**/*.stories.tsx"],
  addons: ["@storybook/addon-docs", "@storybook/addon-a11y"],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: { backgrounds: false, sidebarOnboardingChecklist: false },
};

export default config;
