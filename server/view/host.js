// The page's two hosts, behind one interface: a chat that shows it as an MCP App, and a browser.
//
//   start(open, restyle)  calls open({game, panel}) with what to show, restyle(context) with the look
//   call(tool, args)      a tool's result; rejects with the tool's own message
//   remember(view)        keeps {game, panel} wherever this host can
//   send(text)            gives the text to Claude; only in a chat
"use strict";

function browserHost() {
  const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return {
    inChat: false,
    async start(open) {
      addEventListener("hashchange", () => open(address()));
      open(address());
    },
    async call(tool, args) {
      const response = await fetch(`/tools/${tool}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(args),
      }).catch(() => {
        throw new Error("The coach is not answering. Is `wordle-coach web` still running?");
      });
      const result = await response.json();
      if (!response.ok) throw new Error(result.error);
      return result;
    },
    remember(view) {
      const query = String(new URLSearchParams(view)).replaceAll("%3A", ":").replaceAll("%3D", "=");
      history.replaceState(null, "", `#${query}`);
    },
  };
}

function chatHost() {
  const PROTOCOL = "2026-01-26";
  const PATIENCE = 60_000; // ms; longer than any tool may think
  const waiting = new Map();
  const handlers = {};
  let lastId = 0;
  let abilities = {};
  let told = null;

  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

  const request = (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      const giveUp = () =>
        waiting.get(id)({ error: { message: "The chat did not answer. Try again." } });
      const timer = setTimeout(giveUp, PATIENCE);
      waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        waiting.delete(id);
        error ? reject(new Error(error.message)) : resolve(result);
      });
      post({ id, method, params });
    });

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params } = data;
    if (!method) waiting.get(id)?.(data);
    else if (id === undefined) handlers[method]?.(params ?? {});
    else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
    else post({ id, error: { code: -32601, message: `The board does not offer ${method}.` } });
  });

  function reportHeight() {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    post({ method: "ui/notifications/size-changed", params: { height } });
  }

  return {
    inChat: true,
    async start(open, restyle) {
      // Some hosts withhold a tool's result from its view, so its arguments serve as well.
      let opened = false;
      const openOnce = (view) => {
        if (view && !opened) open(view);
        opened ||= Boolean(view);
      };
      handlers["ui/notifications/tool-input"] = (input) => openOnce(input.arguments ?? {});
      handlers["ui/notifications/tool-result"] = (result) => openOnce(result.structuredContent);
      handlers["ui/notifications/host-context-changed"] = restyle;
      const { hostCapabilities = {}, hostContext = {} } = await request("ui/initialize", {
        protocolVersion: PROTOCOL,
        appInfo: { name: "wordle-coach", version: "1" },
        appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
      });
      abilities = hostCapabilities;
      restyle(hostContext);
      post({ method: "ui/notifications/initialized" });
      openOnce(hostContext.viewState);
      new ResizeObserver(reportHeight).observe(document.body);
    },
    async call(name, args) {
      const result = await request("tools/call", { name, arguments: args });
      if (!result.isError && result.structuredContent) return result.structuredContent;
      const text = result.isError
        ? result.content?.[0]?.text
        : "This chat does not pass results to the board.";
      throw new Error(String(text).replace(/^Error executing tool \w+: /, ""));
    },
    remember(view) {
      // Neither is needed for the page to work, so a refusal is not the player's concern.
      const offer = (method, params) => request(method, params).catch(() => {});
      if (abilities.viewState && !abilities.viewState.readOnly)
        offer("ui/set-view-state", { state: view });
      if (abilities.updateModelContext && view.game !== told) {
        const text = `The Wordle board now shows: ${view.game || "a new game"}`;
        offer("ui/update-model-context", { content: [{ type: "text", text }] });
      }
      told = view.game;
    },
    async send(text) {
      const result = await request("ui/message", {
        role: "user",
        content: [{ type: "text", text }],
      });
      if (result.isError) throw new Error("The chat refused the message.");
    },
    display: (mode) => request("ui/request-display-mode", { mode }),
  };
}

const host = parent === window ? browserHost() : chatHost();
