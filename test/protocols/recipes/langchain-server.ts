import { Command } from "@langchain/langgraph";
import type { LangChainResume, LangChainRun } from "approval-card-kit/langchain";
import type { ReactAgent } from "langchain";

type Body = { text: string } | { resume: LangChainResume };

export function handle(agent: ReactAgent, threadId: string, body: Body): Promise<LangChainRun> {
  const input = "resume" in body ? new Command({ resume: body.resume }) : { messages: body.text };
  return agent.invoke(input, { configurable: { thread_id: threadId } });
}
