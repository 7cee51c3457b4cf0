// The slash box: a combobox over the suggestions of completion.js.

import { complete } from "./completion.js";
import { suggestionsFor } from "./connection.js";
import { el, patch } from "./dom.js";

// The bot is asked for suggestions once the typing has paused for this many milliseconds.
const TYPING_PAUSE = 120;

const form = document.getElementById("composer");
const box = document.getElementById("slash");
const panel = document.getElementById("completion");
const hint = document.getElementById("hint");
const list = document.getElementById("suggestions");
const problem = document.getElementById("problem");

export class Composer {
  #currentView;
  #suggestions = [];
  #active = -1;
  #asking;

  /** run takes the typed command and resolves to a failure, or to "". */
  constructor(currentView, run) {
    this.#currentView = currentView;
    box.addEventListener("input", () => this.#suggest());
    box.addEventListener("blur", () => this.#close());
    box.addEventListener("keydown", (event) => this.#press(event));
    // Acting on mousedown keeps the focus in the box.
    panel.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const item = event.target.closest("li");
      if (item) this.type(this.#suggestions[item.value].text);
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = box.value.trim();
      if (!text) return;
      this.type("");
      const failure = await run(text);
      if (failure && !box.value) box.value = text;
    });
  }

  /** Whether the visitor is in the middle of a command. */
  get busy() {
    return document.activeElement === box && box.value !== "";
  }

  /** Replaces the text in the box, and offers what may follow. */
  type(text) {
    box.value = text;
    box.focus();
    this.#suggest();
  }

  report(failure) {
    problem.textContent = failure;
  }

  #suggest(offered) {
    if (!offered) this.report("");
    if (!box.value.trim() || !this.#currentView()) return this.#close();
    const { command, option, suggestions, eager } = complete(box.value.trimStart(), this.#currentView(), offered);
    if (option?.autocomplete && !offered) this.#askBot();
    this.#suggestions = suggestions;
    patch(hint, command ? usage(command, option) : []);
    this.#highlight(eager && suggestions.length > 0 ? 0 : -1);
    panel.hidden = !command && suggestions.length === 0;
  }

  #askBot() {
    const typed = box.value;
    clearTimeout(this.#asking);
    this.#asking = setTimeout(async () => {
      const offered = await suggestionsFor(this.#currentView(), typed);
      if (box.value === typed && !panel.hidden) this.#suggest(offered);
    }, TYPING_PAUSE);
  }

  #close() {
    clearTimeout(this.#asking);
    this.#suggestions = [];
    this.#highlight(-1);
    panel.hidden = true;
  }

  #highlight(index) {
    this.#active = index;
    patch(list, this.#suggestions.map(({ label, description }, i) =>
      el("li", { id: `suggestion${i}`, value: i, role: "option", "aria-selected": String(i === index) },
        el("b", {}, label), el("span", {}, description))));
    box.ariaExpanded = String(this.#suggestions.length > 0);
    box.setAttribute("aria-activedescendant", index < 0 ? "" : `suggestion${index}`);
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  #press(event) {
    const count = this.#suggestions.length;
    if (event.key === "Escape") return this.#close();
    if (count === 0 || event.isComposing) return;
    if (event.key === "ArrowDown") this.#highlight((this.#active + 1) % count);
    else if (event.key === "ArrowUp") this.#highlight((Math.max(this.#active, 0) + count - 1) % count);
    else if (event.key === "Tab" && !event.shiftKey) this.type(this.#suggestions[Math.max(this.#active, 0)].text);
    else if (event.key === "Enter" && this.#active >= 0) this.type(this.#suggestions[this.#active].text);
    else return;
    event.preventDefault();
  }
}

function usage(command, current) {
  const range = current?.min_value != null && current.max_value != null ? ` (${current.min_value} to ${current.max_value})` : "";
  return [
    el("b", {}, command.path),
    command.options.map((option) =>
      el("span", { class: option === current ? "chip current" : "chip" }, option.name, !option.required && "?")),
    el("small", {}, (current ?? command).description + range),
  ];
}
