// A tap changes what is under the finger, so the second half of a double tap would press something
// that the player never saw. It is dropped, except after a control that is made to be pressed
// again and again, such as a tile: those are marked `data-repeats`.
"use strict";

const taps = { last: null };

addEventListener(
  "click",
  (event) => {
    const [QUICK, NEAR] = [500, 30]; // ms, px
    const control = event.target.closest("button, summary, [type=checkbox], [type=radio]");
    if (!control) return;
    const { timeStamp: at, clientX: x, clientY: y } = event; // a key presses at 0, 0
    const { last } = taps;
    const typing = [last?.control, control].every((each) => each?.matches(".key"));
    if (last && !typing && at - last.at < QUICK && Math.hypot(x - last.x, y - last.y) < NEAR) {
      last.at = at; // so that a held key stays one press
      event.preventDefault();
      event.stopImmediatePropagation();
    } else taps.last = control.hasAttribute("data-repeats") ? null : { control, at, x, y };
  },
  { capture: true },
);

// Whoever moves on with the keyboard means the next press.
addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || (taps.last = null));
