// Every node of the page is made here. Strings only ever become text nodes.

/** Makes an element. Attributes and children that are false or missing are left out. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) setAttribute(node, name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

// The content policy forbids the style attribute, but not the style object.
function setAttribute(node, name, value) {
  if (name === "style") node.style.cssText = value;
  else node.setAttribute(name, value);
}

/**
 * Makes the children of parent look like wanted, keeping the nodes that are
 * there: pictures do not flicker, and a pressed or focused button stays put.
 * Elements with a data-key are matched by it, the others by position.
 */
export function patch(parent, wanted) {
  const fresh = wanted.flat(Infinity).filter(Boolean);
  const keys = new Set(fresh.map(keyOf));
  for (const old of [...parent.childNodes]) {
    if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  }
  fresh.forEach((node, i) => {
    const old = parent.childNodes[i];
    if (old?.nodeName === node.nodeName && keyOf(old) === keyOf(node)) update(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}

function keyOf(node) {
  return node.dataset?.key;
}

function update(old, node) {
  if (old.isEqualNode(node)) return;
  if (node.nodeType === Node.TEXT_NODE) {
    old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  patch(old, [...node.childNodes]);
}

/** The element of the message with that id, or null. */
export function article(id) {
  return document.querySelector(`article[data-key="${id}"]`);
}

/** Runs a redraw. If the focused control is gone afterwards, focus moves to its twin or its message. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const message = focused.closest("article");
  redraw();
  if (focused.isConnected || !message) return;
  const twin = [...message.querySelectorAll("[data-key]")].find((node) => keyOf(node) === keyOf(focused));
  const fallback = message.isConnected ? message : document.getElementById("scroller");
  (twin?.isConnected ? twin : fallback).focus({ preventScroll: true });
}
