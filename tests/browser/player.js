// What the scenarios share: a player's moves, and what test_page.py put in the folder FIXTURES.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { settled, startHost } from "./hosts.js";

export const IN_CHAT = process.env.HOST === "chat";
export const PHONE = { width: 320, height: 600 };
export const fixture = (name) => join(process.env.FIXTURES, name);
export const facts = JSON.parse(readFileSync(fixture("facts.json"), "utf8"));

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

const host = await startHost(process.env.HOST);
after(() => host.close());

function moves({ page, frame, line }) {
  const then = (acted) => acted.then(() => settled(frame));
  const button = (name) => frame.getByRole("button", { name, exact: typeof name === "string" });
  // A real click, without the frames spent on waiting for a button that never moves to be still.
  const click = (name) => then(button(name).first().click({ force: true }));
  const text = () => frame.evaluate(() => game.text);
  return {
    button,
    click,
    text,
    said: () => frame.locator("#message").innerText(),
    shown: (selector) => frame.locator(selector).innerText(),
    count: (selector) => frame.locator(selector).count(),
    /** The latest result of a tool, so that no test need know the coach's words. */
    last: (tool) => line.received.findLast((each) => each.tool === tool)?.result,
    pick: (name) => then(frame.getByRole("radio", { name }).check({ force: true })),
    fill: (label, typed) => frame.getByLabel(label, { exact: true }).fill(typed),
    /** Opens a panel that is one step further in. */
    further: (title) => click("More").then(() => click(RegExp(`^${title}`))),
    /** As a new address would, or a new call of show_board. */
    show: (game, panel) => then(frame.evaluate((view) => reading.open(view), { game, panel })),
    reveal: (title) => then(frame.locator("summary", { hasText: title }).click({ force: true })),
    see: (selector, hasText) => then(frame.locator(selector, { hasText }).first().waitFor()),
    holds: async (wanted) => {
      await settled(frame);
      assert.equal(await text(), wanted);
    },
    type: async (keys) => {
      await frame.locator("#grid").focus();
      await then(page.keyboard.type(keys));
    },
    tile: (row, slot) => button(RegExp(`^Row ${row}, letter ${slot}:`)),
    paste: async (pasted) => {
      if (await frame.locator("#pasting").isHidden()) await click("Paste");
      await frame.locator("#pasted").fill(pasted);
      await click("Read it");
    },
    upload: (field, name) => then(frame.locator(field).setInputFiles(fixture(name))),
    /** The second tap is stamped 200 ms after the first, but lands on all that the first brought. */
    async doubleTap(target) {
      await target.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await target.boundingBox();
      const at = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 };
      const [input, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
      for (const timestamp of [start - 0.2, start]) {
        for (const type of ["mousePressed", "mouseReleased"])
          await input.send("Input.dispatchMouseEvent", { type, timestamp, ...at });
        await settled(frame, { pause: timestamp === start });
      }
      await input.detach();
    },
    /** What the page last copied. */
    async copied(name) {
      await frame.evaluate(() => (window.copy = (text) => (window.clipboard = text)));
      await click(name);
      return frame.evaluate(() => clipboard);
    },
    bodies: () => JSON.stringify(line.received),
    inspect: (where) => assertLegible(frame, where).then(() => assertAccessible(frame, where)),
  };
}

export function scenario(name, view, look, run) {
  test(name, async () => {
    const opened = await host.open(view, look);
    await run({ ...opened, ...moves(opened) });
    assert.deepEqual(opened.faults, []);
  });
}

/** For what does not depend on the host. */
scenario.once = IN_CHAT ? () => {} : scenario;

export const named = (words, text) => words.filter((w) => RegExp(`\\b${w}\\b`, "i").test(text));

/** No tool's name, command, parameter or game string. */
export const assertPlain = (text) =>
  assert.doesNotMatch(
    text,
    /`|[a-z]{3}_[a-z]{3}|\w=|\b([BGY]{5}|wordle-coach|undefined|null|NaN)\b/i,
  );

export const assertIncludes = (text, part) =>
  assert.ok(part && text.includes(part.trim()), `${part}\nis not in\n${text}`);

/** No text is wider than its place, or meant for Claude. */
async function assertLegible(frame, where) {
  const { spilt, text } = await frame.evaluate(() => ({
    spilt: [...document.querySelectorAll("html, #panels, #standing, .panel li, button, td, dd")]
      .filter((node) => !node.matches(".tile") && node.scrollWidth > node.clientWidth + 1)
      .map((node) => node.outerHTML.slice(0, 80)),
    text: document.body.innerText,
  }));
  assert.deepEqual(spilt, [], `${where}: ${spilt}`);
  assertPlain(text);
}

async function assertAccessible(frame, where) {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(AXE);
  const faults = await frame.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(faults, [], `${where}: ${faults}`);
}
