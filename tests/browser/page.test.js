// The board page, used as a player would use it, in the host that HOST names.
// test_page.py runs this, and gives it a screenshot and a group chat in the folder FIXTURES.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import axe from "axe-core";

import { settled, startHost } from "./hosts.js";

const IN_CHAT = process.env.HOST === "chat";
const PHONE = { width: 320, height: 640 };
const fixture = (name) => join(process.env.FIXTURES, name);
const facts = JSON.parse(readFileSync(fixture("facts.json"), "utf8"));

const host = await startHost(process.env.HOST);
after(() => host.close());

function scenario(name, view, look, run) {
  test(name, async (context) => {
    const opened = await host.open(view, look);
    context.after(opened.close);
    const { frame, page } = opened;
    await run({
      ...opened,
      click: (name) => frame.getByRole("button", { name, exact: true }).click(),
      tab: (name) =>
        frame
          .getByRole("tab", { name })
          .click()
          .then(() => settled(frame)),
      reveal: (title) => frame.locator("summary", { hasText: title }).click(),
      see: (selector, text) => frame.locator(selector, { hasText: text }).first().waitFor(),
      holds: (text) =>
        frame.waitForFunction((text) => document.getElementById("game").value === text, text),
      type: (keys) =>
        frame
          .locator("#grid")
          .focus()
          .then(() => page.keyboard.type(keys)),
      tile: (row, slot) => frame.getByRole("button", { name: `Row ${row}, letter ${slot}:` }),
    });
    assert.deepEqual(opened.faults, []);
  });
}

const named = (words, text) => words.filter((word) => new RegExp(`\\b${word}\\b`, "i").test(text));
const bodies = (received) => received.map(({ body }) => body).join("\n");

async function assertAccessible(frame, where) {
  await settled(frame);
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${where}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  const spills = await frame.evaluate(
    () => document.documentElement.scrollWidth > document.documentElement.clientWidth,
  );
  assert.equal(spills, false, `${where} is wider than the screen`);
}

scenario(
  "enter a game, fix a tile and send it on",
  {},
  {},
  async ({ page, frame, type, tile, holds, see, click }) => {
    await type("crane");
    for (const slot of [2, 5, 5]) await tile(1, slot).click();
    await page.keyboard.press("Enter");
    await holds("crane:BYBBG");
    await see("#standing b", /^47$/);

    await type("eerie\n"); // its letters start in the colours that their keys show
    await holds("crane:BYBBG eerie:BBYBG");
    await tile(2, 1).click();
    await holds("crane:BYBBG eerie:YBYBG");
    await frame.getByRole("button", { name: "E, placed, and elsewhere too, exactly 2" }).waitFor();

    await tile(2, 5).click();
    await see("#problems", "Row 2 (EERIE)");
    await click("Undo");
    await holds("crane:BYBBG eerie:YBYBG");
    await tile(2, 5).focus();
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Space");
    await holds("crane:BYBBG eerie:YBGBG");

    await frame.getByLabel("Mode").selectOption("hard");
    await holds("mode=hard crane:BYBBG eerie:YBGBG");
    if (IN_CHAT) {
      await click("Send to Claude");
      await see("#toast", "Sent");
      const { messages, contexts } = await page.evaluate(() => ({ messages, contexts }));
      assert.deepEqual(messages, ["Here is my Wordle game: `mode=hard crane:BYBBG eerie:YBGBG`"]);
      assert.match(contexts.at(-1), /mode=hard crane:BYBBG eerie:YBGBG$/);
      await click("Expand");
      await see("#expand", "Shrink");
    }
    const reloaded = page.waitForEvent("framenavigated");
    await (IN_CHAT ? page.evaluate(() => remount()) : page.reload());
    await reloaded;
    await holds("mode=hard crane:BYBBG eerie:YBGBG");
  },
);

scenario(
  "repair a board, paste a share and upload a picture",
  { game: "mode=hard crane:GGGGY" },
  {},
  async (tools) => {
    const { frame, click, type, holds, see } = tools;
    await see("#problems", "cannot be GGGGY");
    await frame.locator(".repair").first().click();
    await frame.locator(".faulty").waitFor({ state: "detached" });

    await click("Paste");
    await frame.locator("#pasted").fill("no game here");
    await click("Read it");
    await see("#problems", "No game was found");
    await frame.locator("#pasted").fill("Wordle 1,812 2/6*\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩");
    await click("Read it");
    await see("#prompt", "Type the word for row 1");
    await type("crane\nforge\n");
    await holds("mode=hard puzzle=1812 crane:BYBBG forge:GGGGG");

    await frame.locator("#picture-file").setInputFiles(fixture("chat.txt"));
    await see("#problems", /picture/);
    await holds("mode=hard puzzle=1812 crane:BYBBG forge:GGGGG");
    await frame.locator("#picture-file").setInputFiles(fixture("board.png"));
    await holds("mode=hard crane:BYBBB moist:BGBBG");
  },
);

scenario("no spoiler arrives before its click", { game: "crane:BYBBG" }, {}, async (tools) => {
  const { frame, received, tab, click, reveal, see } = tools;
  await tab("What if");
  await frame.getByLabel("Word", { exact: true }).fill("moist");
  await frame.getByLabel("Against").fill("bulky");
  await click("Compare");
  await see("table.compare", "BULKY");
  const groups = await frame
    .getByRole("row", { name: /^Groups/ })
    .getByRole("cell")
    .allTextContents();
  assert.deepEqual(groups.map(Number), facts.groups);
  assert.equal(await frame.locator(".columns i").count(), facts.groups[0] + facts.groups[1]);
  await tab("Strategies");
  assert.equal(await frame.locator(".distributions .bars").count(), 5);
  for (const name of ["Review", "Practice", "Friends", "Known"]) await tab(name);

  // "there" is a word of the tools' own messages too, so it proves nothing either way.
  const secrets = facts.fitting.filter((word) => word !== "there");
  assert.deepEqual(named(secrets, bodies(received)), []);
  assert.doesNotMatch(bodies(received).replaceAll("BYBBG", ""), /\b[BGY]{5}\b/);
  assert.doesNotMatch(bodies(received), /"best":"/);
  assert.ok(!received.some(({ tool }) => /best_move|get_hint|find_words|letter_/.test(tool)));

  await reveal("Words left");
  await see("#known .words li", "FORGE");
  assert.ok(named(secrets, bodies(received)).includes("forge"));
  await reveal("Letter frequencies");
  await frame.getByRole("row", { name: /^E 47 / }).waitFor();
  await reveal("Letter strings");
  await frame
    .locator("details", { hasText: "Letter strings" })
    .getByRole("button", { name: "Next" })
    .click();
  await see(".pager", "61–120 of 33,418");

  await tab("What if");
  await reveal("Step into the groups");
  await frame.getByRole("button", { name: "MOIST: gray, gray, gray, gray, gray" }).click();
  await see("#what_if .words li", "PURGE");
  await see("#what_if p", "Best play picks");
  await frame.getByRole("button", { name: "green, green, green, green, green" }).click();
  await see("#what_if p", "Solved.");

  await tools.tile(1, 2).click(); // a new position closes what was opened
  await tools.holds("crane:BGBBG");
  assert.equal(await frame.locator("details[open]:visible").count(), 0);
});

scenario(
  "with two words left a rating waits for a click",
  { game: "crane:BYBBG moist:BGBBB horde:BGGBG", panel: "what_if" },
  {},
  async (tools) => {
    const { frame, page, received, click, see } = tools;
    await frame.getByLabel("Word", { exact: true }).fill("forge");
    await page.keyboard.press("Enter");
    await see(".warning", "would confirm");
    assert.doesNotMatch(bodies(received), /"(groups|size)":\d/);
    await click("Rate it anyway");
    await see("table.compare", "FORGE");
  },
);

scenario(
  "finish a practice game on a phone and read its review",
  { panel: "practice" },
  PHONE,
  async (tools) => {
    const { frame, page, received, click, type, see, tab } = tools;
    await frame.getByLabel("A friend's code").fill(facts.practice);
    await page.keyboard.press("Enter");
    await see("#prompt", "Practice");
    await type("qqqqq\n");
    await see("#problems", "not in the word list");
    for (let i = 0; i < 5; i++) await click("Backspace");
    for (const letter of "slate") await frame.locator(`[data-letter=${letter}]`).click();
    await click("Enter");
    await frame.getByRole("button", { name: /^Row 1, letter 1: S, / }).waitFor();
    await tab("Review");
    await tab("Practice");
    assert.deepEqual(named([facts.secret], bodies(received)), []);
    assert.ok(!received.some(({ tool }) => tool === "get_hint"));

    await frame.getByLabel("Quick play").check();
    await frame.locator(".menu button").first().click();
    await frame.getByRole("button", { name: /^Row 2, letter 1: \w, / }).waitFor();
    await type(`${facts.secret}\n`);
    await click("See the review");
    await see(".sum", "Score");

    const figures = (await frame.locator(".waterfall .value").allTextContents()).filter(Boolean);
    const [score, ...terms] = figures.reverse().map((figure) => Number(figure.replace("−", "-")));
    assert.equal(terms.length, 1 + 2 * score);
    assert.ok(
      Math.abs(terms.reduce((a, b) => a + b) - score) <= 0.005 * terms.length,
      figures.join(" "),
    );
    const summary = await frame.locator(".share pre").textContent();
    assert.match(summary, /🟩🟩🟩🟩🟩 skill \d+/);
    assert.deepEqual(named(["slate", facts.secret], summary), []);
  },
);

scenario(
  "friends' openers, with their names as text",
  { panel: "friends" },
  PHONE,
  async ({ frame, click, see }) => {
    await frame.locator("#friends input[type=file]").setInputFiles(fixture("chat.txt"));
    for (const [puzzle, word] of Object.entries(facts.answers))
      await frame.getByLabel(`${puzzle} ·`).fill(word);
    await assertAccessible(frame, "missing answers");
    await click("Use these answers");
    await see("#friends .bars li", /^CRANE(>99|9\d)%$/);
    assert.equal(await frame.locator("#friends h3").first().textContent(), "<i>Sam</i>");
    await assertAccessible(frame, "friends");
  },
);

const LOOKS = {
  "light, on a desktop": { theme: "light" },
  "dark, on a phone": { theme: "dark", ...PHONE },
  "high contrast, in a chat's width": { theme: "light", contrast: "more", width: 720 },
};

for (const [name, look] of Object.entries(LOOKS)) {
  const game = `mode=hard practice=${facts.practice} ${facts.practice_row}`;
  scenario(`axe finds nothing serious: ${name}`, { game }, look, async ({ frame, click, tab }) => {
    const { dark, contrast } = await frame.evaluate(() => ({
      ...document.documentElement.dataset,
    }));
    assert.deepEqual([dark, contrast], [String(look.theme === "dark"), String("contrast" in look)]);
    await assertAccessible(frame, "Board");
    for (const panel of ["Known", "What if", "Strategies", "Review", "Practice"]) {
      await tab(panel);
      if (panel === "What if")
        await frame
          .getByLabel("Against")
          .fill("moist")
          .then(() => click("Compare"));
      for (const summary of await frame.locator("summary:visible").all()) await summary.click();
      await frame.locator("details[open] > .stack:empty").waitFor({ state: "detached" });
      await assertAccessible(frame, panel);
    }
  });
}
