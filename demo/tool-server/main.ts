import { serve } from "../http.ts";
import { joinLauncher } from "../part.ts";
import { readSettings } from "../settings.ts";
import { ENDPOINTS } from "./catalog.ts";
import { openDatabase } from "./database.ts";
import { withFaults } from "./qa.ts";
import { createRoutes, withIdentity } from "./routes.ts";
import { seed } from "./seed.ts";

const settings = readSettings(process.env);
const db = openDatabase(settings.DEMO_DB ?? ":memory:");
seed(db);

const tools = [...ENDPOINTS.values()].flatMap(({ tools, rare = [] }) => [...tools, ...rare]);
const shared = { db, tools, lifetimeMs: settings.DEMO_APPROVAL_SECONDS * 1000 };
joinLauncher(await serve(withIdentity(withFaults(createRoutes(ENDPOINTS)), shared), settings.PORT));
