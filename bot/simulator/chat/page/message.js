// One message of the bot's, as nodes.

import { seatQuery } from "./connection.js";
import { reactions, rows } from "./controls.js";
import { el } from "./dom.js";
import { emoji, hasLargeEmojis, inline, markdown } from "./markdown.js";
import { dateOf, moment } from "./time.js";

const MOST_INLINE_FIELDS = 3;

/** Renders a message. live marks the one that the arrow keys play, and aside the one that is tucked under it. */
export function message(m, view, { live, aside, order, failure }) {
  const classes = [
    "message", m.ephemeral_for && "private", m.notified?.includes(view.me) && "notified", live && "live", aside && "aside",
  ].filter(Boolean).join(" ");
  return el("article", { class: classes, "data-key": m.id, tabindex: -1, style: `order: ${order}` },
    el("img", { class: "avatar", src: "icon.svg", alt: "" }),
    el("div", { class: "body" },
      heading(m, view),
      m.loading && el("p", { class: "thinking", "data-key": "thinking" }, `${view.bot.name} is thinking`),
      m.content && content(m.content, view),
      looseFiles(m).map((file) => attachment(file, view)),
      m.embeds?.map((e, i) => embed(e, i, m, view)),
      rows(m, view),
      reactions(m, view),
      live && keysNote(),
      m.ephemeral_for && privacyNote(),
      failure && el("p", { class: "failure", "data-key": "failure", role: "alert" }, failure),
    ),
  );
}

function heading(m, view) {
  const invoker = view.members.find((member) => member.id === m.invoker)?.name;
  return el("header", {},
    el("strong", {}, view.bot.name),
    el("span", { class: "tag" }, "bot"),
    invoker && el("span", { class: "origin" }, m.command ? [`${invoker} used `, el("b", {}, m.command)] : `to ${invoker}`),
    el("span", { class: "origin" }, moment(view, dateOf(m.id))),
  );
}

function content(text, view) {
  const classes = hasLargeEmojis(text) ? "content text large" : "content text";
  return el("div", { class: classes, "data-key": "content" }, markdown(text.trim(), view));
}

function keysNote() {
  return el("p", { class: "note keys", "data-key": "keys" },
    ["←", "↑", "↓", "→"].map((key) => el("kbd", {}, key)), " play this board. These keys are the demo's own: Discord has none");
}

function privacyNote() {
  return el("p", { class: "note", "data-key": "privacy" },
    "Only you can see this · ", el("button", { class: "plain", "data-action": "dismiss" }, "Dismiss"));
}

function embed(e, index, m, view) {
  const style = e.color && `--stripe: #${e.color.toString(16).padStart(6, "0")}`;
  return el("section", { class: "embed", "data-key": `embed${index}`, style },
    picture(e.thumbnail, "thumbnail", m, view),
    e.author && el("div", { class: "author" }, e.author.name),
    e.title && el("div", { class: "title" }, inline(e.title, view)),
    e.description && el("div", { class: "text" }, markdown(e.description.trim(), view)),
    fieldRows(e.fields ?? []).map((row) => el("dl", {}, row.map((f) => field(f, view)))),
    picture(e.image, "picture", m, view),
    e.footer && el("footer", {}, e.footer.text),
  );
}

function fieldRows(fields) {
  const grouped = [];
  for (const f of fields) {
    const row = grouped.at(-1);
    if (f.inline && row?.[0].inline && row.length < MOST_INLINE_FIELDS) row.push(f);
    else grouped.push([f]);
  }
  return grouped;
}

function field({ name, value }, view) {
  return el("div", { class: "field" },
    el("dt", {}, inline(name, view)),
    el("dd", { class: "text" }, markdown(value.trim(), view)));
}

const refersTo = (image, file) => image?.url === `attachment://${file.filename}`;
const address = (file, view) => `files/${file.id}?${seatQuery(view)}`;

// Only attached pictures are shown: the page loads nothing from outside.
function picture(image, kind, m, view) {
  const file = m.attachments?.find((file) => refersTo(image, file));
  return file && el("img", { class: kind, src: address(file, view), alt: file.description ?? file.filename });
}

function looseFiles({ attachments = [], embeds = [] }) {
  return attachments.filter((file) => !embeds.some((e) => refersTo(e.image, file) || refersTo(e.thumbnail, file)));
}

function attachment(file, view) {
  const href = address(file, view);
  if (file.content_type.startsWith("image/")) {
    return el("img", { class: "picture", "data-key": file.id, src: href, alt: file.description ?? file.filename });
  }
  return el("a", { class: "file", "data-key": file.id, href, download: file.filename },
    emoji({ name: "📄" }), el("span", {}, file.filename), el("small", {}, `${(file.size / 1024).toFixed(1)} KB`));
}
