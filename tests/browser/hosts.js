// The page's two hosts, each against a real server. PYTHON and CHROMIUM name the programs, and
// SERVER the module that Python runs.
//
// `open(view, look)` gives {page, frame, line, faults, reload, reopen}. `frame` holds the board, and
// `reopen` closes its tab and comes back. `line.received` lists every tool result that has reached
// it, as {tool, result}. While `line.down` is set every request fails, and each reply waits for
// `line.delay()`. In a chat the board is full screen, unless `look.chat` gives the host's context.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const COMMAND = ["-m", process.env.SERVER ?? "wordle_coach.server"];
const PATIENCE = Number(process.env.PATIENCE ?? 60_000); // ms; the pattern table may need building

// Fewer processes, which is less CPU.
const THRIFT = ["--disable-gpu", "--in-process-gpu", "--disable-site-isolation-trials"];

async function browserHost(page, line) {
  const args = [...COMMAND, "web", "--port", "0", "--no-browser"];
  const server = spawn(process.env.PYTHON, args, { stdio: ["ignore", "pipe", "inherit"] });
  const { value: greeting } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const url = new URL(greeting.match(/http:\S+/)[0]);
  await page.route("**/tools/*", async (route) => {
    if (line.down) return route.abort();
    const { received, delay } = line;
    const response = await route.fetch({ timeout: PATIENCE });
    const tool = route.request().url().split("/").at(-1);
    received.push({ tool, result: await response.json() });
    await delay?.(tool);
    await route.fulfill({ response }).catch(() => {}); // the page may have stopped waiting
  });
  let visits = 0;
  return {
    async show(view) {
      if (page.url().startsWith(url.origin)) await page.evaluate(() => localStorage.clear());
      await page.goto(`${url}&visit=${++visits}#${new URLSearchParams(view)}`);
      return page.mainFrame();
    },
    reload: () => page.reload(),
    async reopen() {
      await page.evaluate(() => sessionStorage.clear());
      await page.goto("about:blank");
      await page.goto(url.origin);
    },
    close: () => server.kill(),
  };
}

async function chatHost(page, line) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const { build } = await import("esbuild");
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
  async function callTool(call) {
    if (line.down) throw new Error("The server cannot be reached.");
    const { received, delay } = line;
    const result = await client.callTool(call);
    received.push({ tool: call.name, result: result.structuredContent, text: result.content });
    await delay?.(call.name);
    return result;
  }
  const entryPoints = [fileURLToPath(new URL("chat.js", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  await page.exposeFunction("callTool", callTool);
  // An address that nothing serves, so that a frame can be given storage.
  const body = '<body style="margin:0"><iframe style="display:block;width:100%;border:0"></iframe>';
  await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("http://chat.test/");
  await page.addScriptTag({ content: outputFiles[0].text });
  const mounted = (...run) =>
    Promise.all([page.waitForEvent("framenavigated"), page.evaluate(...run)]);
  const redraw = () => mounted(() => remount());
  return {
    async show(input, context) {
      const result = input && (await client.callTool({ name: "show_board", arguments: input }));
      await page.evaluate(() => localStorage.clear());
      await mounted((app) => mount(app), { html: contents[0].text, input, result, context });
      return page.frames()[1];
    },
    reload: redraw,
    reopen: redraw,
    close: () => client.close(),
  };
}

/** One tab serves every scenario, since a new window costs more than most of them do. */
export async function startHost(name, options = {}) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: THRIFT });
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const line = {};
  let faults;
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.stack));
  const host = await { browser: browserHost, chat: chatHost }[name](page, line);
  return {
    async open(view = {}, { width = 1200, height = 800, theme = "light", chat } = {}) {
      Object.assign(line, { received: [], down: false, delay: null });
      faults = [];
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme: theme });
      const frame = await host.show(view, { theme, ...(chat ?? { displayMode: "fullscreen" }) });
      const arrived = async () => {
        if (name === "chat") await page.waitForFunction(() => window.sent, null, { polling: 30 });
        await settled(frame);
      };
      await arrived();
      const [reload, reopen] = [host.reload, host.reopen].map((go) => () => go().then(arrived));
      return { page, frame, line, faults, reload, reopen };
    },
    async close() {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await Promise.all([browser.close(), host.close()]);
    },
  };
}

/** Waits until nothing is being worked out. After that a tap is not the second of a pair. */
export const settled = (frame, { pause = true } = {}) =>
  frame.waitForFunction(
    (pause) => {
      if (typeof draw !== "function" || draw.due !== false || requests.waiting()) return false;
      if (pause) taps.last = null;
      return true;
    },
    pause,
    { polling: 20 },
  );
