import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createElicitation } from "approval-card-kit/mcp";
import { Queue } from "./queue";

export const client = new Client(
  { name: "portal", version: "1.0.0" },
  { capabilities: { elicitation: { form: {}, url: {} } } },
);
const elicitation = createElicitation(client);
client.setRequestHandler(ElicitRequestSchema, elicitation.handle);

export const callTool = (name: string, input: Record<string, unknown>) =>
  elicitation.during((options) => client.callTool({ name, arguments: input }, undefined, options));
export const Approvals = () => <Queue store={elicitation} />;
