// Times, in the visitor's own language and zone.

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

function relative(seconds) {
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat().format(Math.round(ahead / length), unit);
}

/** Renders <t:seconds:style>. */
export function timestamp(seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const text = style === "R" ? relative(seconds) : date.toLocaleString([], STYLES[style]);
  return el("time", { title: date.toLocaleString([], STYLES.F) }, text);
}

/** The time of day at which an id was made. */
export function timeOf(id) {
  return new Date(Number((BigInt(id) >> 22n) + DISCORD_EPOCH)).toLocaleString([], STYLES.t);
}
