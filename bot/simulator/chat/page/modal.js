// The form that the bot has opened for the member.

import { el } from "./dom.js";

const PARAGRAPH = 2;

const dialog = document.getElementById("modal");

let shown;

/** Shows the view's modal, or none. answer takes the action that submits or cancels it. */
export function drawModal({ modal }, answer) {
  if (JSON.stringify(modal) === shown) return;
  shown = JSON.stringify(modal);
  if (!modal) return dialog.close();

  const fields = modal.inputs.map(field);
  const cancel = el("button", { class: "button secondary", type: "button" }, "Cancel");
  const form = el("form", { autocomplete: "off" },
    el("h2", { id: "modal-title" }, modal.title),
    modal.inputs.map(({ label }, i) => el("label", {}, label, fields[i])),
    el("div", { class: "row" }, cancel, el("button", { class: "button primary" }, "Submit")));
  cancel.onclick = dialog.oncancel = () => answer({ kind: "cancel" });
  form.onsubmit = (event) => {
    event.preventDefault();
    answer({ kind: "submit", values: fields.map(({ value }) => value) });
  };
  dialog.replaceChildren(form);
  dialog.showModal();
}

function field({ style, placeholder, value, required = true, min_length: minlength, max_length: maxlength }) {
  return Object.assign(el(style === PARAGRAPH ? "textarea" : "input", { placeholder, required, minlength, maxlength }), { value });
}
