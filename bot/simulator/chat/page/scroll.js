// The conversation follows its end, until the visitor scrolls up.

import { article } from "./dom.js";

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
  // Of a message that is taller than the view, a board shows its arrows and anything else its start.
  const excess = message?.matches(".live") ? Math.max(0, message.offsetHeight - scroller.clientHeight) : 0;
  scroller.scrollTop = message ? message.offsetTop + excess : scroller.scrollHeight;
  lastTop = scroller.scrollTop;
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
