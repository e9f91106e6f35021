// It coaches, and spoils nothing unasked.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { PHONE, assertIncludes, facts, fixture, named, scenario } from "./player.js";

const LOST = "slate:BBBBB robin:BBBBB tummy:BGGGG mummy:BGGGG dummy:BGGGG yummy:BGGGG";

async function compare({ frame, click }, word, against = "") {
  await frame.getByLabel("Word", { exact: true }).fill(word);
  await frame.getByLabel("Against").fill(against);
  await click("Compare");
}

scenario.once(
  "no spoiler arrives before its click",
  { game: "crane:BYBBG" },
  {},
  async (player) => {
    const { frame, line, further, click, reveal, see, said, bodies, inspect, last } = player;
    await inspect("play");
    await further("What if");
    await compare(player, "moist", "bulky");
    await see("#what_if .lesson", last("partition_stats").better);
    const groups = frame.getByRole("row", { name: /^Groups/ }).getByRole("cell");
    assert.deepEqual((await groups.allTextContents()).map(Number), facts.groups);
    assert.equal(await frame.locator(".columns i").count(), facts.groups[0] + facts.groups[1]);
    await click("Review");
    await click("Hint");
    await click("Lay it out");
    assert.deepEqual(await frame.locator(".shapes b").allTextContents(), last("get_hint").shapes);
    assertIncludes(await said(), last("get_hint").hint);

    // These are words of the tools' own messages too, so they prove nothing either way.
    const secrets = facts.fitting.filter((word) => !["there", "where"].includes(word));
    assert.deepEqual(named(secrets, bodies()), []);
    assert.doesNotMatch(bodies().replaceAll("BYBBG", ""), /\b[BGY]{5}\b/);
    assert.ok(!line.received.some(({ tool }) => /best_move|find_words|letter_/.test(tool)));
    assert.equal(line.received.filter(({ tool }) => tool === "get_hint").length, 1);
    await inspect("the layout");

    await click("Back");
    await click("Nudge me");
    while (!last("best_move")) {
      assertIncludes(await said(), last("get_hint").hint);
      const { next_spoils } = last("get_hint");
      await click(/^Next: /);
      if (next_spoils) await click("Show it");
    }
    const { word, everyday, notes, note_codes } = last("best_move");
    assertIncludes(await said(), `Play ${(everyday ?? word).toUpperCase()}.`);
    assertIncludes(await said(), notes[note_codes.findIndex((code) => /past/.test(code))]);

    await further("What is known");
    await see("summary", /Letter strings\s*Spoiler/);
    await reveal("Words left");
    await see("#known .words li", "FORGE");
    await reveal("Letter frequencies");
    await frame.getByRole("row", { name: RegExp(`^E ${facts.likely} `) }).waitFor();
    await reveal("Letter strings");
    await click("Next");
    await see(".pager", "61–120 of 33,418");
    await inspect("known, and a hint");

    await further("What if");
    await reveal("Step into the groups");
    await click(/^MOIST: gray, gray, gray, gray, gray/);
    await see("#what_if p", "Quickest play picks");
    await frame.getByRole("radio", { name: "Entropy" }).check();
    await see("#what_if p", "Entropy picks");
    await see("#what_if .words li", "PURGE"); // still the group that was stepped into
    await frame.getByText("Limit its words").click();
    await frame.getByLabel("Fits every clue").check();
    await frame.getByLabel("Letters", { exact: true }).pressSequentially("v\n");
    await see("#what_if p", /Entropy picks \w*V\w*E,/);
    await inspect("what if");

    await player.tile(1, 2).click(); // a new position closes what was opened
    await player.holds("crane:BGBBG");
    assert.equal(await frame.locator("details[open]:visible, .hint").count(), 0);
  },
);

scenario.once(
  "a forbidden word is not graded, and a confirming one waits",
  { game: "mode=hard crane:BYBBG", panel: "what_if" },
  { ...PHONE, theme: "dark" },
  async (player) => {
    const { frame, line, click, see, show, reveal, bodies, inspect } = player;
    await compare(player, "moist", "horde");
    await see("#what_if .warning", player.last("partition_stats").refused[0].why);
    await reveal("Step into the groups");
    assert.doesNotMatch(await frame.locator("#what_if table").innerText(), /MOIST/);
    assert.equal(await frame.getByRole("radio", { name: "MOIST" }).count(), 0);

    await compare(player, "hordx");
    await see("#what_if .warning", "HORDX");

    await show("crane:BYBBG moist:BGBBB horde:BGGBG", "what_if");
    line.received.length = 0;
    await compare(player, "forge");
    await see(".warning", "would confirm");
    assert.doesNotMatch(bodies(), /"(groups|size)": ?\d/);
    await click("Rate it anyway");
    await see("#what_if table", "FORGE");

    await show("mode=hard slate:BBYYB", "strategies");
    await see(".risk", /takes a small risk.* The safest play never loses/);
    assert.equal(await frame.locator(".distributions .bars").count(), 6);
    await inspect("strategies");
    await click("Play");
    await click("Clear");
    await player.further("Strategies");
    assert.ok((await player.count(".distributions .bars")) >= 5);
  },
);

scenario(
  "a lost game's review leads to its retry, its drill and the journal",
  { game: LOST, panel: "review" },
  PHONE,
  async (player) => {
    const { page, frame, line, click, fill, see, show, shown, reload, text, inspect, last } =
      player;
    await show(`practice=${facts.practice}`); // which has to wait
    await show(LOST, "review");
    assert.equal(last("rate_game"), undefined);
    await fill("The answer", "crane");
    await click("Review it");
    await see("[role=alert]", "CRANE would not give your colours");
    await fill("The answer", "gummy");
    await click("Review it");
    await reload();

    const rating = last("rate_game");
    const { summary, lesson, lesson_title, lesson_word, rows } = rating;
    for (const part of ["GUMMY", summary, lesson_title, lesson, ...rows.map(({ label }) => label)])
      assertIncludes(await shown("#review"), part);
    assert.deepEqual(named([lesson_word], await shown("#review .lesson")), []);
    const figures = (await frame.locator(".waterfall .value").allTextContents()).filter(Boolean);
    const [score, ...terms] = figures
      .reverse()
      .map((each) => Math.round(100 * each.replace("−", "-")));
    assert.deepEqual([score, terms.reduce((a, b) => a + b)], [700, 700]);
    assert.deepEqual(named(["robin", "gummy"], await shown("#review pre")), []);

    await click("Find a better word");
    await inspect("the review, and its retry");
    await frame.locator(".lesson input.word").fill(lesson_word);
    await click("Check");
    assert.deepEqual([last("drill").drill, last("drill").outcome], [rating.retry, "passed"]);
    assertIncludes(await shown("#review .lesson"), last("drill").verdict);
    await page.setViewportSize({ width: 1200, height: 800 });
    await inspect("the review, beside the board");
    await page.setViewportSize(PHONE);

    await click("As yesterday's");
    assert.equal(last("save_to_journal").games.new, 1);
    await click("Drill this");
    assert.equal(last("drill").cause, rating.lesson_cause);

    await click("Review");
    await click("Play on from this row");
    const [, before] = (await text()).match(/practice=\S+ (.+)/);
    assert.ok(LOST.startsWith(before) && before !== LOST, before);
    await player.further("Practice");
    await click("Back to my practice game");
    await player.holds(`mode=hard practice=${facts.practice}`);
  },
);

scenario.once(
  "the training plan leads to its drills, and every lesson has one",
  { panel: "training" },
  { ...PHONE, theme: "dark" },
  async ({ frame, click, shown, count, last, inspect }) => {
    const { goal, habits, drills, progress } = last("training_plan");
    for (const part of [goal, progress.verdict, ...habits.map(({ rule }) => rule)])
      assertIncludes(await shown("#training"), part);
    const points = await frame.locator(".chart polyline").getAttribute("points");
    assert.equal(points.split(" ").length, progress.curve.length);
    await inspect("the training plan");

    await click(/^Today's/);
    assert.equal(last("drill").drill, drills[0]);
    await click("Show me");
    assertIncludes(await shown(".marked"), last("drill").why);
    await inspect("a drill");
    await click("Next drill");
    assert.equal(last("drill").drill, drills[1]);
    assert.equal(await count("#drill [type=radio]"), facts.causes + 2);
  },
);

scenario.once(
  "friends get a recap, and say what they know",
  { panel: "friends" },
  PHONE,
  async (player) => {
    const { frame, click, fill, upload, reveal, see, shown, count, last, copied, inspect } = player;
    await upload("#chat-file", "chat.zip");
    await see("#friends th", "<i>Sam</i>");
    assert.equal(await copied("Copy the recap"), last("compare_friends").recap);
    const streak = frame.getByRole("row", { name: /Sam/ }).getByRole("cell").last();
    assert.equal(await streak.innerText(), String(last("compare_friends").players[0].streak));
    assert.equal(await count(".habit"), 0); // it could give today's word away
    await click("I have played it");
    assert.equal(await shown(".habit"), last("infer_openers").players[0].label);

    await reveal("Add what you know");
    const field = frame.getByLabel(`Puzzle ${facts.today.toLocaleString("en-US")}`);
    await field.fill("abc");
    await field.press("Enter");
    await see("#friends [role=alert]", "ABC is not a word of five letters");
    await field.fill("fuzzy");
    await click("Use these");
    assert.equal(await field.getAttribute("aria-invalid"), "true");
    await field.fill("angle");
    await fill("<i>Sam</i>", "crane");
    await fill("Another date or puzzle", "1,700");
    await fill("Its answer", facts.answer_of_1700);
    await click("Use these");
    assert.equal(await count("#friends [role=alert], [aria-invalid=true]"), 0);
    assert.equal(await frame.getByLabel("Puzzle 1,700").inputValue(), facts.answer_of_1700);
    assert.equal(last("infer_openers").players[0].openers[0].word, "crane");
    await inspect("friends");
  },
);

scenario.once(
  "the review file offers its retry with no server, and reads with no scripts",
  {},
  { ...PHONE, theme: "dark" },
  async ({ page, inspect }) => {
    const [file, requests] = [pathToFileURL(fixture("review.html")).href, []];
    const { lesson, lesson_why, stored_retry } = facts.review;
    const [choice] = stored_retry.card.choices;
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(file);
    assert.equal(await page.locator(".lesson > p").innerText(), lesson);
    assertIncludes(await page.locator(".verdict").innerText(), "WATCH");
    assert.match(await page.locator("pre").innerText(), /^Wordle X\/6\*\n⬛⬛🟨🟨⬛ skill/);
    await page.getByRole("button", { name: "Find a better word" }).click();
    await page.getByRole("textbox").pressSequentially("qajaq\n");
    await page.getByRole("alert").waitFor();
    await page.getByRole("button", { name: choice }).click();
    assertIncludes(await page.locator(".marked").innerText(), stored_retry.replies[choice].verdict);
    assert.deepEqual(requests, [file]);
    await inspect("the review file");

    const browser = await page.context().newCDPSession(page);
    await browser.send("Emulation.setScriptExecutionDisabled", { value: true });
    await page.reload();
    await browser.send("Emulation.setScriptExecutionDisabled", { value: false });
    const text = () => page.locator("main").innerText();
    for (const part of [lesson, "WATCH", "Row by row"]) assertIncludes(await text(), part);
    assert.ok(!(await text()).includes(lesson_why));
    await page.getByText("Just tell me").click();
    assertIncludes(await text(), lesson_why);
    await inspect("the review file, with no scripts");
  },
);
