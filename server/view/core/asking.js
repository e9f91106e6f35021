// Asking the coach. A view calls `ask` for whatever it shows, each time that it is drawn, so an
// answer is only ever shown beside its own question. What changes things goes through `attempt`.
"use strict";

const { ask, peek, awaited, attempt, progress, requests } = (() => {
  const MOST_KEPT = 100;
  const FROM_JOURNAL = ["training_plan", "compare_friends", "infer_openers", "drill"];
  const questions = new Map(); // each {result}, {error} or neither; the latest used comes last
  const tasks = new Map(); // by name, each {error} or under way
  let inView = new Set();

  /** Asks quickly and, if time ran out, again with longer. */
  async function patiently(tool, args, cutShort, signal) {
    const longer = async () => {
      const { longer_seconds } = await host.call("board_options", {}, signal);
      return host.call(tool, { ...args, seconds: longer_seconds }, signal);
    };
    return host.call(tool, args, signal).then(
      (quick) => (cutShort(quick) ? longer().catch(() => quick) : quick),
      (error) => (error.code === "out_of_time" ? longer() : Promise.reject(error)),
    );
  }

  /** Follows `promise`, so that `request` comes to hold its `result` or its `error`. */
  function follow(request, promise) {
    const tell = (news) => (Object.assign(request, news), redraw());
    const timer = setTimeout(() => tell({ slow: true }), requests.slowAfter);
    return promise
      .finally(() => clearTimeout(timer))
      .then(
        (result) => tell({ result, done: true }),
        (error) => tell({ error, done: true }),
      );
  }

  /**
   * The tool's result. Until there is one it throws, for `awaited` to catch. With `cutShort`, a
   * result that lacked time is asked for again. Another `round` makes it another question.
   */
  function ask(tool, args, { cutShort, round } = {}) {
    const key = JSON.stringify([tool, args, round]);
    let question = questions.get(key);
    if (!question) {
      const stop = new AbortController();
      const drop = () => (stop.abort(), questions.delete(key));
      question = { tool, drop, again: () => (drop(), redraw()) };
      const { signal } = stop;
      const call = cutShort
        ? patiently(tool, args, cutShort, signal)
        : host.call(tool, args, signal);
      follow(question, call);
    }
    questions.delete(key);
    questions.set(key, question);
    inView.add(question);
    if (question.result) return question.result;
    throw question;
  }

  /** What `build` gives, or nothing while the coach has not answered it. */
  function peek(build) {
    try {
      return build();
    } catch (thrown) {
      if (!thrown.again && !thrown.refused) throw thrown;
    }
  }

  /** Why there is nothing to show yet: the coach is at work, or has failed. */
  function state({ error, slow, again, cancel }, working = "Working it out…") {
    const retry = again && !error?.refused && button("Try again", again);
    if (error) return h("div", { role: "alert" }, warning(error.message, retry));
    return h(
      "div.working",
      { "aria-busy": "true" },
      slow
        ? [
            h("p", "The coach is taking a while."),
            buttons(retry, cancel && button("Cancel", cancel)),
          ]
        : h("p", working),
    );
  }

  /** What `build` gives, or how the question stands that it is waiting for, or its own refusal. */
  function awaited(build, otherwise = state) {
    try {
      return build();
    } catch (thrown) {
      if (thrown.refused) return otherwise({ error: thrown, done: true }, state);
      if (!thrown.again) throw thrown;
      return otherwise(thrown, state);
    }
  }

  /**
   * Runs `action(call)`, unless the last one of that `name` is still under way. `call(tool, args)`
   * fails once the player has called the attempt off, so a late answer changes nothing.
   */
  function attempt(name, action, working) {
    if (tasks.has(name) && !tasks.get(name).done) return;
    const stop = new AbortController();
    const cancel = () => (stop.abort(), tasks.delete(name), redraw());
    const task = { working, cancel, again: () => (cancel(), attempt(name, action, working)) };
    tasks.set(name, task);
    redraw();
    const call = (tool, args) => host.call(tool, args, stop.signal);
    return follow(task, (async () => action(call))());
  }

  /** How the attempt of that `name` stands, if it is under way or has failed. */
  function progress(name) {
    const task = tasks.get(name);
    return task && (task.error || !task.done) && state(task, task.working);
  }

  const requests = {
    slowAfter: 5000, // ms, after which the player is told so
    /** After drawing: what is no longer in view is called off, or else asked afresh next time. */
    sweep() {
      for (const each of [...questions.values()]) {
        const lasts = each.result && !FROM_JOURNAL.includes(each.tool);
        if (!inView.has(each) && !(lasts && questions.size <= MOST_KEPT)) each.drop();
      }
      inView = new Set();
    },
    /** Whether the coach has still to answer anything. */
    waiting: () => [...questions.values(), ...tasks.values()].some(({ done }) => !done),
    /** A failure is old news once the player has moved on. */
    dismiss() {
      for (const [name, task] of tasks) if (task.done) tasks.delete(name);
    },
  };

  return { ask, peek, awaited, attempt, progress, requests };
})();

/** Which choices can work with this coach. */
const options = () => ask("board_options", {});

/** For `ask`: give the tool longer if it runs out of time. */
const PATIENT = { cutShort: (result) => result.cut_short };

/** A fold that closes again when the game changes. */
const spoiler = (title, givesAway, build) =>
  fold(
    title,
    givesAway,
    Boolean(game.asked[title]),
    (open) => game.ask({ [title]: open }),
    () => awaited(build),
  );

/** Chooses the `row` that a tool is asked about: 0 for now, or any row played. */
function rowChooser(name) {
  const earlier = game.rows.map(({ word }, i) => [game.now.summarised + i + 1, upper(word)]);
  const rows = game.over && earlier.length ? earlier : [...earlier, [0, "Next row"]];
  const row = game.asked[name] ?? rows.at(-1)[0];
  const choose = (row) => game.ask({ [name]: row });
  return { row, field: earlier.length > 0 && choice("For the row", rows, row, choose) };
}
