// Getting a game onto the board and off it: text, pictures, the switches, and the way to Claude.
"use strict";

{
  const MOST_BYTES = 2_500_000; // in base64, this still fits a 4 MiB request
  const LONGEST_SIDE = 2000; // pixels, for a picture that has to be shrunk

  /** The switches carry over to a game that does not state its own. */
  const switches = () => game.settings.filter((part) => /^(mode|pool)=/.test(part));

  async function withSwitches(read) {
    const missing = switches()
      .map((part) => part.split("="))
      .filter(([key]) => !read.game.includes(`${key}=`));
    if (!missing.length || !read.game) return read;
    const again = await host.call("import_game", {
      text: read.game,
      ...Object.fromEntries(missing),
    });
    return {
      ...read,
      game: again.game,
      ...(read.status !== "inconsistent" && { status: again.status, problems: again.problems }),
    };
  }

  async function readText(text) {
    if (!text.trim()) return;
    if (await game.show(host.call("import_game", { text }).then(withSwitches))) showPasting(false);
    panels.showBoard();
  }

  async function shrunk(file) {
    const picture = file.size > MOST_BYTES && (await createImageBitmap(file).catch(() => null));
    if (!picture) return file; // small, or in a format that only the server can open
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const canvas = h("canvas", {
      width: Math.ceil(picture.width * scale),
      height: Math.ceil(picture.height * scale),
    });
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  }

  const dataUrl = (blob) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.onerror = () => reject(new Error("That file could not be opened. Choose a picture."));
      reader.readAsDataURL(blob);
    });

  async function readPicture(file) {
    if (!file) return;
    panels.showBoard();
    $("grid").setAttribute("aria-busy", "true");
    put($("prompt"), "Reading the picture…");
    const read = shrunk(file)
      .then(dataUrl)
      .then((data) => host.call("read_picture", { data }));
    await game.show(read.then(withSwitches));
    $("grid").removeAttribute("aria-busy");
  }

  function showPasting(open) {
    if (!open && $("pasting").contains(document.activeElement)) $("grid").focus();
    $("pasting").hidden = !open;
    $("paste").ariaExpanded = open;
    if (open) $("pasted").select();
  }

  async function sendToClaude() {
    const message = game.text
      ? `Here is my Wordle game: \`${game.text}\``
      : "I am starting a new Wordle game.";
    if (!host.inChat) return copy(message, "Copied. Paste it into a chat with Claude.");
    await host.send(message).then(
      () => toast("Sent to Claude."),
      () => copy(message, "The chat did not take it, so it is copied. Paste it there."),
    );
  }

  const inField = (event) => event.target.closest?.("input, textarea");

  document.addEventListener("paste", (event) => {
    const [file] = event.clipboardData.files;
    if (!$("grid").offsetParent || (inField(event) && !(file && event.target === $("pasted"))))
      return;
    event.preventDefault();
    file ? readPicture(file) : readText(event.clipboardData.getData("text"));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (event.defaultPrevented || (!file && inField(event))) return;
    event.preventDefault();
    file ? readPicture(file) : readText(event.dataTransfer.getData("text"));
  });

  $("paste").onclick = () => showPasting($("pasting").hidden);
  $("read").onclick = () => readText($("pasted").value);
  $("picture").onclick = () => $("picture-file").click();
  $("picture-file").onchange = ({ target }) => {
    readPicture(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  $("undo").onclick = () => game.undo();
  $("clear").onclick = () => game.load(switches().join(" "));
  for (const key of ["mode", "pool"]) {
    $(key).onchange = () => game.edit(game.rows, { [key]: $(key).value });
  }
  $("game").onfocus = () => $("game").select();
  $("copy").onclick = () => copy(game.text);
  $("send").onclick = sendToClaude;
  if (!host.inChat) $("send").textContent = "Copy for Claude";

  game.listeners.push(() => {
    $("game").value = game.text;
    $("mode").value = game.setting("mode") ?? "normal";
    $("pool").value = game.setting("pool") ?? "today";
    $("undo").disabled = !game.earlier.length;
    $("copy").disabled = !game.text;
  });
}
