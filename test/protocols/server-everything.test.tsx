import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { fireEvent, within } from "@testing-library/react";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cards, control, fill, press, reach, show } from "./support/stack.tsx";

const SERVER = join(
  import.meta.dirname,
  "node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);

/** The server ends its result with the reply that it got. */
const replyIn = ({ content }: any) => JSON.parse(content.at(-1).text.replace("Raw result:", ""));

function choose(label: string, name: string) {
  const option = within(control(label)).getByRole<HTMLOptionElement>("option", { name });
  fill(label, option.value);
}

describe.each([1, 2])("server-everything, with SDK %i", (version) => {
  async function connect() {
    const recipe = await (version === 1
      ? import("./recipes/mcp-1.tsx")
      : import("./recipes/mcp.tsx"));
    const Transport = version === 1 ? OldTransport : StdioClientTransport;
    const command = {
      command: process.execPath,
      args: [SERVER, "stdio"],
      stderr: "ignore" as const,
    };
    await recipe.client.connect(new Transport(command) as any);
    onTestFinished(() => recipe.client.close());
    show(<recipe.Approvals />);
    // The server adds these tools once it has seen what the client can do.
    await vi.waitFor(async () => {
      expect(JSON.stringify(await recipe.client.listTools())).toContain("trigger-url-elicitation");
    }, 10_000);
    return recipe.callTool;
  }

  test("all 13 fields are answered, with every encoding of a choice", async () => {
    const callTool = await connect();
    const call = callTool("trigger-elicitation-request", {});
    await reach("pending");
    expect(cards()[0].dataset.mode).toBe("editable");
    expect(cards()[0].textContent).toContain("Everything");
    expect(cards()[0].innerHTML).not.toMatch(/hero-1|pet-1|fish-1/);
    press("Submit");
    expect(control("String")).toBeInvalid();

    fill("String", "Ana Example");
    fireEvent.click(control("Boolean"));
    fill("String with email format", "ana@example.com");
    fill("String with uri format", "https://example.com/ana");
    fill("String with date format", "1990-02-28");
    fill("Integer", "7");
    choose("Untitled Single Select Enum", "Joey");
    choose("Titled Single Select Enum", "Wonder Woman");
    choose("Legacy Titled Single Select Enum", "Dogs");
    fireEvent.click(control("Piano"));
    fireEvent.click(control("Trout"));
    press("Submit");
    expect(replyIn(await call)).toEqual({
      action: "accept",
      content: {
        name: "Ana Example",
        check: true,
        firstLine: "It was a dark and stormy night.",
        email: "ana@example.com",
        homepage: "https://example.com/ana",
        birthdate: "1990-02-28",
        integer: 7,
        number: 3.14,
        untitledSingleSelectEnum: "Joey",
        untitledMultipleSelectEnum: ["Guitar", "Piano"],
        titledSingleSelectEnum: "hero-3",
        titledMultipleSelectEnum: ["fish-1", "fish-3"],
        legacyTitledEnum: "pet-2",
      },
    });
    await reach("approved");

    for (const [at, button, action] of [
      [1, "Decline", "decline"],
      [2, "Dismiss", "cancel"],
    ] as const) {
      const again = callTool("trigger-elicitation-request", {});
      await vi.waitFor(() => expect(cards()).toHaveLength(at + 1), 10_000);
      press(button, at);
      expect(replyIn(await again)).toEqual({ action });
    }
  });

  test("a link is answered, also after the error that asks for one first", async () => {
    const open = vi.spyOn(window, "open").mockReturnValue(null);
    const callTool = await connect();
    const input = { url: "https://example.com/connect", errorPath: true };
    await expect(callTool("trigger-url-elicitation", input)).rejects.toMatchObject({
      code: -32042,
    });
    await reach("pending");
    press("Open link");

    const retry = callTool("trigger-url-elicitation", input);
    await reach("approved", "pending");
    press("Open link", 1);
    expect(replyIn(await retry)).toEqual({ action: "accept" });
    expect(open.mock.calls.map(([url]) => url)).toEqual([
      "https://modelcontextprotocol.io/",
      input.url,
    ]);
  });
});
