import { Command } from "@langchain/langgraph";
import {
  closeOpenCalls,
  type LangChainResume,
  type LangChainRun,
} from "approval-card-kit/langchain";
import type { ReactAgent } from "langchain";

type Body = { text: string } | { resume: LangChainResume };

export async function handle(
  agent: ReactAgent,
  threadId: string,
  body: Body,
): Promise<LangChainRun> {
  const config = { configurable: { thread_id: threadId } };
  if ("resume" in body) return agent.invoke(new Command({ resume: body.resume }), config);
  const closing = closeOpenCalls(await agent.graph.getState(config));
  return agent.invoke({ messages: [...closing, { role: "user", content: body.text }] }, config);
}
