import { tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { emailInput } from "../../../../recipes/tools";
import { ANA, BO, scriptedStream } from "../../../../support/script";

export const model = new MockLanguageModelV4({ doStream: scriptedStream([ANA, BO]) });

export const sendEmail = tool({
  inputSchema: emailInput,
  async execute(input) {
    console.log(`ran ${JSON.stringify(input)}`);
    return { sent: true };
  },
});
