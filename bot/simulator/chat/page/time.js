// Times, by the demo's clock, in the member's language and the visitor's zone.

import { el } from "./dom.js";

const DISCORD_EPOCH = 1420070400000n;

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

const UNITS = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

const now = (view) => new Date(Date.now() + view.ahead);

function relative(view, date) {
  const seconds = (date - now(view)) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(view.locale).format(Math.round(seconds / length), unit);
}

/** Renders <t:seconds:style>. */
export function timestamp(view, seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const text = style === "R" ? relative(view, date) : date.toLocaleString(view.locale, STYLES[style]);
  return el("time", { title: date.toLocaleString(view.locale, STYLES.F) }, text);
}

/** The time of day, with the date unless it is today's. */
export function moment(view, date) {
  return date.toLocaleString(view.locale, date.toDateString() === now(view).toDateString() ? STYLES.t : STYLES.s);
}

/** When an id was made. */
export function dateOf(id) {
  return new Date(Number((BigInt(id) >> 22n) + DISCORD_EPOCH));
}

/** The demo's date and hour, for the page's own English frame. */
export function today(view) {
  return now(view).toLocaleString("en", { weekday: "short", month: "short", day: "numeric", hour: "numeric" });
}
