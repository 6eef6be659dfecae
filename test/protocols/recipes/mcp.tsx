import { Client } from "@modelcontextprotocol/client";
import { createElicitation } from "approval-card-kit/mcp";
import { Queue } from "./queue";

export const client = new Client(
  { name: "portal", version: "1.0.0" },
  { capabilities: { elicitation: { form: {}, url: {} } }, versionNegotiation: { mode: "auto" } },
);
const elicitation = createElicitation(client);
client.setRequestHandler("elicitation/create", elicitation.handle);
client.onclose = elicitation.withdraw;

export const callTool = (name: string, input: Record<string, unknown>) =>
  elicitation.during((options) => client.callTool({ name, arguments: input }, options));
export const Approvals = () => <Queue store={elicitation} />;
