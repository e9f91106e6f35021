// A stand-in for a chat: the official AppBridge around a sandboxed frame. Runs in the browser.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// What a host allows an App that declares no outside origin.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

window.mount = async (app, viewState = null) => {
  const { html, input, result, theme } = app;
  const frame = document.querySelector("iframe");
  const abilities = {
    serverTools: {},
    updateModelContext: { text: {} },
    message: { text: {} },
    viewState: { maxBytes: 4096 },
  };
  const hostContext = { theme, viewState, availableDisplayModes: ["inline", "fullscreen"] };
  const bridge = new AppBridge(null, { name: "test chat", version: "1" }, abilities, {
    hostContext,
  });
  Object.assign(window, { bridge, messages: [], contexts: [] });
  bridge.oncalltool = (call) => window.callTool(call);
  bridge.onmessage = async ({ content }) => (window.messages.push(content[0].text), {});
  bridge.onupdatemodelcontext = async ({ content }) => (window.contexts.push(content[0].text), {});
  bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
  bridge.onsetviewstate = async ({ state }) => {
    window.remount = () => bridge.close().then(() => window.mount(app, state));
    return {};
  };
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    "<head>",
    `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  );
};
