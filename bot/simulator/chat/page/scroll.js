// The conversation follows its end, until the visitor scrolls up.

import { article } from "./dom.js";

// About one line, in pixels.
const ASIDE_START = 32;

const scroller = document.getElementById("scroller");

let following = true;
let kept;
let lastTop = 0;

/** Follows the end again, but never so far that the message with that id leaves the view. */
export function follow(id) {
  following = true;
  kept = id;
}

/** Scrolls as far as follow asks. */
export function catchUp() {
  if (!following || !document.querySelector("article")) return;
  const message = article(kept);
  scroller.scrollTop = message ? furthest(message) : scroller.scrollHeight;
  lastTop = scroller.scrollTop;
}

// Where there is no room for all, a message shows its start. A board gives up its heading
// first, and always shows its arrows and the start of its aside.
function furthest(message) {
  if (!message.matches(".live")) return message.offsetTop;
  const end = message.offsetTop + message.offsetHeight + (document.querySelector(".aside") ? ASIDE_START : 0);
  return Math.max(message.querySelector("header + *").offsetTop - 4, end - scroller.clientHeight);
}

/** How much of a message can be seen, from 0 to 1. One that fills the view counts as whole. */
export function seen(id) {
  const message = article(id)?.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  if (!message) return 0;
  const overlap = Math.min(message.bottom, view.bottom) - Math.max(message.top, view.top);
  return Math.max(0, overlap) / Math.min(message.height, view.height);
}

/** Scrolls as an arrow key would, had the focus not been in the command box. */
export function scrollByKey(key) {
  scroller.scrollBy(0, { ArrowUp: -60, ArrowDown: 60 }[key] ?? 0);
}

// A picture that loads also leaves the view short of the end, so only a move stops the following.
scroller.addEventListener("scroll", () => {
  const moved = scroller.scrollTop - lastTop;
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  lastTop = scroller.scrollTop;
  if (atEnd && moved > 0) follow();
  else if (!atEnd && moved !== 0) following = false;
});

const resizes = new ResizeObserver(catchUp);
resizes.observe(scroller);
resizes.observe(document.getElementById("conversation"));
