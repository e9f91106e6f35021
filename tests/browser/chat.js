// A stand-in for a chat: the official AppBridge around a sandboxed frame. Runs in the browser.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// What a host allows an App that declares no outside origin.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
const MOST_STATE = 4096;

/**
 * With no `input`, the view is sent neither input nor result, as some phones have done. With
 * `context.ownStorage`, the frame may use the browser's storage, and the chat keeps no state for it.
 */
window.mount = async (app, viewState = null) => {
  const { html, input, result, context } = app;
  await window.bridge?.close();
  const frame = document.querySelector("iframe");
  frame.sandbox = `allow-scripts ${context.ownStorage ? "allow-same-origin" : ""}`;
  const abilities = {
    serverTools: {},
    updateModelContext: { text: {} },
    message: { text: {} },
    ...(!context.ownStorage && { viewState: { maxBytes: MOST_STATE } }),
  };
  const hostContext = { viewState, availableDisplayModes: ["inline", "fullscreen"], ...context };
  const bridge = new AppBridge(null, { name: "test chat", version: "1" }, abilities, {
    hostContext,
  });
  const fullScreen = () => context.displayMode === "fullscreen";
  const fit = (height) => (frame.style.height = fullScreen() ? "100vh" : `${height}px`);
  Object.assign(window, { bridge, messages: [], contexts: [], sent: false });
  window.remount = () => window.mount(app, viewState);
  bridge.oncalltool = (call) => window.callTool(call);
  bridge.onmessage = async ({ content }) => (window.messages.push(content[0].text), {});
  bridge.onupdatemodelcontext = async ({ content }) => (window.contexts.push(content[0].text), {});
  bridge.onrequestdisplaymode = async ({ mode }) => {
    context.displayMode = mode;
    fit(150);
    return { mode };
  };
  bridge.onsetviewstate = async ({ state }) => {
    if (new Blob([JSON.stringify(state)]).size > MOST_STATE) throw new Error("Too large.");
    viewState = state;
    return {};
  };
  bridge.onsizechange = ({ height }) => fit(height);
  bridge.oninitialized = async () => {
    if (input) await bridge.sendToolInput({ arguments: input });
    if (input) await bridge.sendToolResult(result);
    await bridge.request({ method: "ping" }); // answered only after those
    window.sent = true;
  };
  fit(150);
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    "<head>",
    `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  );
};
