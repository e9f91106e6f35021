// The page's two hosts, behind one interface: a chat that shows it as an MCP App, and a browser.
//
//   start({open, restore, restyle})  open({game, panel}) is for something new to show,
//                                    restore(parts) for state that the host kept, and
//                                    restyle(context) for a chat's look
//   call(tool, args, signal)         a tool's result, or an error that has the tool's `code`
//   follow(text, view)               follows a change of state: the game's string, and its address
//   send(text), display(mode)        only in a chat
"use strict";

const PATIENCE = 60_000; // ms; longer than any tool may think

/** What a tool said when it failed. All but a few causes would only come back. */
function toolError({ error, code, fields }) {
  const passing = ["out_of_time", "server_busy", "own_fault"].includes(code);
  return Object.assign(new Error(error), { code, fields, refused: !passing });
}

function browserHost() {
  const given = new URLSearchParams(location.search).get("token");
  if (given) stored(() => localStorage.setItem("token", given));
  // The stored one is the latest, so a tab left open works again when the server is restarted.
  const token = () => stored(() => localStorage.getItem("token")) ?? given;

  const unanswered = () => {
    throw new Error("The coach is not answering. Check that it is still running.");
  };

  return {
    inChat: false,
    async start({ open, restore }) {
      // Back and Forward only move between panels. An entry with no state is a new address.
      const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
      const arrive = () =>
        history.state?.panel ? restore({ panel: history.state.panel }) : open(address());
      addEventListener("popstate", arrive);
      arrive();
    },
    async call(tool, args, signal) {
      const response = await fetch(`/tools/${tool}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Authorization: `Bearer ${token()}` },
        body: JSON.stringify(args),
        signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)].filter(Boolean)),
      }).catch(unanswered);
      if (response.status === 401)
        throw new Error("Open the full address that the coach printed when it started.");
      const result = await response.json().catch(unanswered);
      if (!response.ok) throw toolError(result);
      return result;
    },
    follow(_, view) {
      const hash = `#${new URLSearchParams(view)}`.replaceAll("%3A", ":").replaceAll("%3D", "=");
      if (history.state?.panel === view.panel && location.hash === hash && !location.search) return;
      const moved = history.state?.panel && history.state.panel !== view.panel;
      const method = moved ? "pushState" : "replaceState";
      stored(() => history[method]({ panel: view.panel }, "", location.pathname + hash));
    },
  };
}

function chatHost() {
  const PROTOCOL = "2026-01-26";
  const waiting = new Map();
  const handlers = {};
  let lastId = 0;
  let abilities = {};
  let told = "";

  // A chat that keeps no state sends a card's call again when it draws the card again. That must
  // not undo what was done since, so the latest cards' states are kept here, each under its call.
  const [MOST_CARDS, CARD_BYTES] = [20, 20_000];
  const cards = () => stored(() => JSON.parse(localStorage.getItem("cards"))) ?? [];
  let card;

  function keepCard() {
    const kept = [...cards().filter(([call]) => call !== card), [card, store.within(CARD_BYTES)]];
    stored(() => localStorage.setItem("cards", JSON.stringify(kept.slice(-MOST_CARDS))));
  }

  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

  const request = (method, params, signal) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      const giveUp = () => {
        if (waiting.has(id)) post({ method: "notifications/cancelled", params: { requestId: id } });
        waiting.get(id)?.({ error: true });
      };
      const timer = setTimeout(giveUp, PATIENCE);
      signal?.addEventListener("abort", giveUp);
      waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        waiting.delete(id);
        error ? reject(new Error("The chat did not get through to the coach.")) : resolve(result);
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
    async start({ open, restore, restyle }) {
      const { hostCapabilities = {}, hostContext = {} } = await request("ui/initialize", {
        protocolVersion: PROTOCOL,
        appInfo: { name: "wordle-coach", version: "1" },
        appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
      });
      abilities = hostCapabilities;
      // A chat may send the tool's arguments, its result, both or neither.
      let opened = Boolean(hostContext.viewState?.kept);
      const openOnce = (view) => {
        if (!view || opened) return;
        opened = true;
        card = view.game && JSON.stringify([hostContext.toolInfo?.id, view.game, view.panel]);
        const kept = new Map(cards()).get(card);
        kept ? restore(kept) : open(view);
      };
      handlers["ui/notifications/tool-input"] = (input) => openOnce(input.arguments);
      handlers["ui/notifications/tool-result"] = ({ structuredContent: shown }) =>
        openOnce(shown && { game: shown.game, panel: shown.panel });
      handlers["ui/notifications/host-context-changed"] = restyle;
      restore(hostContext.viewState?.kept ?? {});
      restyle(hostContext);
      post({ method: "ui/notifications/initialized" });
      new ResizeObserver(reportHeight).observe(document.body);
    },
    async call(name, args, signal) {
      const asked = { name, arguments: { ...args, listener: "page" } };
      const { isError, structuredContent, content } = await request("tools/call", asked, signal);
      if (isError) throw toolError(structuredContent ?? { error: content?.[0]?.text });
      if (!structuredContent) throw refusal("This chat does not pass the coach's answers on.");
      return structuredContent;
    },
    follow(text) {
      // Neither is needed for the page to work, so a refusal is not the player's concern.
      const offer = (method, params) => request(method, params).catch(() => {});
      const { viewState, updateModelContext } = abilities;
      if (viewState && !viewState.readOnly)
        offer("ui/set-view-state", { state: { kept: store.within(viewState.maxBytes - 16) } });
      else if (card) keepCard();
      if (updateModelContext && text !== told) {
        const shown = `The Wordle board now shows: ${text || "a new game"}`;
        offer("ui/update-model-context", { content: [{ type: "text", text: shown }] });
        told = text;
      }
    },
    async send(text) {
      const content = [{ type: "text", text }];
      const { isError } = await request("ui/message", { role: "user", content });
      if (isError) throw new Error("The chat refused the message.");
    },
    display: (mode) => request("ui/request-display-mode", { mode }),
  };
}

const host = parent === window ? browserHost() : chatHost();
