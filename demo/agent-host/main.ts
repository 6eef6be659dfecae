import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { serve } from "../http.ts";
import { joinLauncher } from "../part.ts";
import { readSettings } from "../settings.ts";
import { createAgentHost } from "./routes.ts";
import { scriptedModel } from "./scripted-model.ts";

const settings = readSettings(process.env);
const { DEMO_MODEL_URL: baseURL, DEMO_MODEL: name, DEMO_MODEL_KEY: apiKey } = settings;
const model =
  baseURL && name ? createOpenAICompatible({ name: "demo", baseURL, apiKey })(name) : scriptedModel;

const host = createAgentHost(model, new Map(settings.DEMO_TOOL_SERVERS));
joinLauncher(await serve(host, settings.PORT));
