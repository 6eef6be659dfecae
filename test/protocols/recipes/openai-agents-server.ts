import { run, RunState, type Agent } from "@openai/agents";
import { applyReplies, type OpenAiRun } from "approval-card-kit/openai-agents";

type Body = { text: string } | { replies: unknown };

export async function handle(agent: Agent, thread: { state?: string }, body: Body) {
  const saved = thread.state ?? "";
  thread.state = undefined; // A state is used once, so a repeated post runs nothing twice.
  const input = "text" in body ? body.text : await RunState.fromString(agent, saved);
  if (input instanceof RunState && "replies" in body) applyReplies(input, body.replies);
  const { state, interruptions, newItems } = await run(agent, input);
  thread.state = state.toString();
  return { interruptions, newItems } satisfies OpenAiRun;
}
