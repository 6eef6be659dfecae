import type { Tools } from "approval-card-kit/ai-sdk"; // Every adapter exports this type.
import { z } from "zod";

export const emailInput = z.object({ to: z.email(), subject: z.string(), accountId: z.string() });

export const tools: Tools = {
  sendEmail: {
    schema: emailInput,
    labels: { to: "Recipient" },
    hidden: ["accountId"],
    editable: ["to", "subject"],
    risk: "medium",
  },
};
