import * as z from "zod";
import { Refusal } from "../refusal.ts";
import { contains } from "../search.ts";
import { defineTool } from "../tool.ts";

const byName = z.strictObject({
  name: z.string().max(200).describe("Part of the name. Empty lists them all."),
});

export const findKollexes = defineTool({
  name: "findKollexes",
  title: "Find kollexes",
  description: "Finds kollexes, which are collections of files, and gives their ids.",
  tier: "record",
  role: "viewer",
  input: byName,
  read(input, records) {
    const found = records.list("kollex").filter(({ name }) => contains(name, input.name));
    return {
      matches: found.map(({ id, name }) => ({ id, name })),
      preview: Object.fromEntries(found.map(({ id, files }) => [id, files])),
    };
  },
});

export const findHubs = defineTool({
  name: "findHubs",
  title: "Find hubs",
  description: "Finds the hubs that a kollex can be uploaded to, and gives their ids.",
  tier: "record",
  role: "viewer",
  input: byName,
  read: (input, records) => ({
    matches: records.list("hub").filter(({ name }) => contains(name, input.name)),
  }),
});

export const uploadKollexToHub = defineTool({
  name: "uploadKollexToHub",
  title: "Upload a kollex to a hub",
  description: "Proposes to upload a kollex to a hub. Look both ids up first.",
  tier: "write",
  effect: "execute",
  risk: "medium",
  role: "maker",
  input: z.strictObject({
    kollexId: z.string(),
    hubId: z.string(),
    note: z.string().max(200).nullish().meta({ title: "Note" }),
  }),
  hidden: ["kollexId", "hubId"],
  review({ kollexId, hubId }, records) {
    const kollex = records.get("kollex", kollexId);
    const hub = records.get("hub", hubId);
    if (records.list("upload").some(({ id }) => id === `${kollexId}/${hubId}`)) {
      throw new Refusal(`${kollex.name} is already in ${hub.name}.`);
    }
    return {
      fields: [
        { label: "Kollex", value: kollex.name },
        { label: "Hub to upload to", value: hub.name },
      ],
    };
  },
  write(input, records) {
    const { kollexId, hubId } = input;
    records.put("upload", { ...input, id: `${kollexId}/${hubId}` });
    return `${records.get("kollex", kollexId).name} is now in ${records.get("hub", hubId).name}.`;
  },
});

export const renameKollex = defineTool({
  name: "renameKollex",
  title: "Rename a kollex",
  description: "Gives a kollex a new name.",
  tier: "write",
  effect: "execute",
  risk: "low",
  role: "maker",
  input: z.strictObject({ kollexId: z.string(), name: z.string().min(1).max(60) }),
  hidden: ["kollexId"],
  review({ kollexId, name }, records) {
    const previous = records.get("kollex", kollexId).name;
    return { fields: [{ label: "Name", name: "name", value: name, previous }] };
  },
  write({ kollexId, name }, records) {
    records.put("kollex", { ...records.get("kollex", kollexId), name });
    return `The kollex is now called ${name}.`;
  },
});
