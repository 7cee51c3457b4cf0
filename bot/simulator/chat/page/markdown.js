// Discord's flavour of Markdown, as nodes.

import { runnable } from "./completion.js";
import { el } from "./dom.js";
import { timestamp } from "./time.js";

const MOST_LARGE_EMOJIS = 30;
const ANY_EMOJI = /<a?:\w+:\d+>|\p{RGI_Emoji}/gv;

/** Reports whether a client would draw the content's emojis large. */
export function hasLargeEmojis(content) {
  const count = content.match(ANY_EMOJI)?.length ?? 0;
  return count > 0 && count <= MOST_LARGE_EMOJIS && content.replace(ANY_EMOJI, "").trim() === "";
}

export function emoji({ id, name }) {
  if (!id) return el("span", { class: "emoji" }, name);
  return el("img", { class: "emoji", src: `emojis/${id}`, alt: `:${name}:`, draggable: "false" });
}

const mention = (text, member) => el("span", { class: "mention", "data-member": member }, text);
const wrap = (tag, attributes) => (match, view) => el(tag, attributes, inline(match[1], view));
const link = (href, label) => el("a", { href, target: "_blank", rel: "noreferrer" }, label);
const nameOf = (list, id) => list.find((item) => item.id === id)?.name ?? "unknown";

function userMention(id, view) {
  return mention(`@${nameOf([view.bot, ...view.members], id)}`, view.members.some((member) => member.id === id) && id);
}

// As in Discord, only a command that exists under that id can be tapped.
function commandMention([text, path, id], view) {
  const [name] = path.slice(1).split(" ");
  const offered = view.commands?.find((command) => command.name === name);
  if (!offered) return mention(path);
  const exists = offered.id === id && runnable([offered]).some((command) => command.path === path);
  return exists ? el("button", { class: "mention", "data-action": "type", "data-target": path }, path) : text;
}

const INLINE_RULES = [
  [/\\([^\p{L}\p{N}\s])/uy, (m) => m[1]],
  [/```(?:[\w+-]*\n)?([^]+?)\n?```\n?/y, (m) => el("pre", {}, m[1])],
  [/(``?)([^]+?)\1(?!`)/y, (m) => el("code", {}, m[2])],
  [/<a?:(\w+):(\d+)>/y, (m) => emoji({ name: m[1], id: m[2] })],
  [/<@!?(\d+)>/y, (m, view) => userMention(m[1], view)],
  [/<@&(\d+)>/y, (m, view) => mention(`@${nameOf(view.roles ?? [], m[1])}`)],
  [/<#(\d+)>/y, (m, view) => mention(`#${nameOf(view.places, m[1])}`)],
  [/<(\/[^:<>]+):(\d+)>/y, commandMention],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (m, view) => timestamp(view, Number(m[1]), m[2])],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (m) => link(m[2], m[1])],
  [/<(https?:\/\/[^\s>]+)>|https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (m) => link(m[1] ?? m[0], m[1] ?? m[0])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<=\S)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, wrap("span", { class: "spoiler", tabindex: 0 })],
  [/\p{RGI_Emoji}/vy, (m) => emoji({ name: m[0] })],
  [/[^]/uy, (m) => m[0]],
];

/** Renders the marks that can stand within a line. */
export function inline(text, view) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    const [match, render] = firstMatch(INLINE_RULES, text, at);
    const node = render(match, view);
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes[nodes.length - 1] += node;
    else nodes.push(node);
    at += match[0].length;
  }
  return nodes;
}

function list(tag, source, view) {
  const items = source.trimEnd().split("\n").map((line) => /^( *)\S+ (.*)/.exec(line) ?? [line, "", ""]);
  const start = tag === "ol" && parseInt(source, 10);
  return el(tag, { start }, items.map(([, indent, text]) => el("li", { class: indent && "nested" }, inline(text, view))));
}

const BLOCK_RULES = [
  [/(#{1,3}) +(.+)\n?/y, (m, view) => el(`h${m[1].length + 1}`, {}, inline(m[2], view))],
  [/-# +(.+)\n?/y, (m, view) => el("small", {}, inline(m[1], view))],
  [/>>> ([^]+)/y, (m, view) => el("blockquote", {}, markdown(m[1], view))],
  [/(?:> .*\n?)+/y, (m, view) => el("blockquote", {}, markdown(m[0].replace(/^> /gm, ""), view))],
  [/(?: *[-*] .+\n?)+/y, (m, view) => list("ul", m[0], view)],
  [/(?: *\d+\. .+\n?)+/y, (m, view) => list("ol", m[0], view)],
  // Plain text runs up to a line that starts a block. A code block hides such lines.
  [
    /(?:```[^]+?```|[^])+?(?:\n(?=#{1,3} |-# |> |>>> | *[-*] | *\d+\. )|$)/y,
    (m, view) => el("div", {}, inline(m[0], view)),
  ],
];

/** Renders message content, an embed's description or a field's value. */
export function markdown(text, view) {
  const blocks = [];
  for (let at = 0; at < text.length; ) {
    const [match, render] = firstMatch(BLOCK_RULES, text, at);
    blocks.push(render(match, view));
    at += match[0].length;
  }
  return blocks;
}

// The last rule of each table matches anything.
function firstMatch(rules, text, at) {
  for (const [pattern, render] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return [match, render];
  }
}
