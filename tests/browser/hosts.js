// The page's two hosts, each against a real server. PYTHON and CHROMIUM name the programs.
//
// `open(view, look)` gives {page, frame, received, faults}: `frame` holds the board, and
// `received` lists every tool result that has reached it, as {tool, body}.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const COMMAND = ["-m", "wordle_coach.server"];
const PATIENCE = 60_000; // ms; a busy machine may be building the pattern table

async function browserHost() {
  const args = [...COMMAND, "web", "--port", "0", "--no-browser"];
  const server = spawn(process.env.PYTHON, args, { stdio: ["ignore", "pipe", "inherit"] });
  const { value: greeting } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const [url] = greeting.match(/http:\S+/);
  return {
    async show(page, view, _, received) {
      await page.route("**/tools/*", async (route) => {
        const response = await route.fetch({ timeout: PATIENCE });
        received.push({
          tool: route.request().url().split("/").at(-1),
          body: await response.text(),
        });
        await route.fulfill({ response });
      });
      await page.goto(`${url}#${new URLSearchParams(view)}`);
      return page.mainFrame();
    },
    close: () => server.kill(),
  };
}

async function chatHost() {
  const client = new Client({ name: "test chat", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.env.PYTHON,
      args: [...COMMAND, "serve"],
      env: process.env,
    }),
  );
  const { tools } = await client.listTools();
  const { contents } = await client.readResource({
    uri: tools.find(({ name }) => name === "show_board")._meta.ui.resourceUri,
  });
  const entryPoints = [fileURLToPath(new URL("chat.js", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  return {
    async show(page, input, theme, received) {
      const callTool = async (call) => {
        const result = await client.callTool(call);
        received.push({ tool: call.name, body: JSON.stringify(result) });
        return result;
      };
      await page.exposeFunction("callTool", callTool);
      await page.setContent(
        '<body style="margin:0"><iframe sandbox="allow-scripts" style="display:block;width:100%;border:0"></iframe>',
      );
      await page.addScriptTag({ content: outputFiles[0].text });
      const result = await callTool({ name: "show_board", arguments: input });
      await page.evaluate((app) => window.mount(app), {
        html: contents[0].text,
        input,
        result,
        theme,
      });
      return page.frames()[1];
    },
    close: () => client.close(),
  };
}

export async function startHost(name) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const host = await { browser: browserHost, chat: chatHost }[name]();
  return {
    async open(view = {}, { width = 1200, height = 900, theme = "light", ...options } = {}) {
      const page = await browser.newPage({
        viewport: { width, height },
        colorScheme: theme,
        reducedMotion: "reduce",
        ...options,
      });
      const [received, faults] = [[], []];
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.stack));
      const frame = await host.show(page, view, theme, received);
      await frame.locator("#prompt:not(:empty)").waitFor({ state: "attached" });
      const close = () => page.unrouteAll({ behavior: "ignoreErrors" }).then(() => page.close());
      return { page, frame, received, faults, close };
    },
    close: () => Promise.all([browser.close(), host.close()]),
  };
}

/** Waits until nothing in view is being worked out. */
export const settled = (frame) =>
  frame.waitForFunction(
    () => ![...document.querySelectorAll("[aria-busy]")].some((node) => node.checkVisibility()),
  );
