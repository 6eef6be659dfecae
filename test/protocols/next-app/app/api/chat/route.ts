import { convertToModelMessages, streamText } from "ai";
import { model, sendEmail } from "./agent";

export async function POST(request: Request) {
  const { messages } = await request.json();
  return streamText({
    model,
    messages: await convertToModelMessages(messages),
    tools: { sendEmail },
    toolApproval: { sendEmail: "user-approval" }, // In version 6: `needsApproval` on the tool.
  }).toUIMessageStreamResponse();
}
