// Which message a member is attending to, and so which one the arrow keys may play.

import { componentsOf } from "./controls.js";
import { isOwnBoard } from "./keys.js";
import { follow, seen } from "./scroll.js";

const DANGER = 4;

/** An aside is a private line or two, such as a notice. It does not take the keys from a board. */
const isAside = (m) => m.ephemeral_for && !m.embeds?.length && !m.attachments?.length && !componentsOf(m).length;

/** A question is a row with a red button. Its other button is the way out. */
export function wayOut(m) {
  const question = m?.components?.find((row) => row.components.some((c) => c.style === DANGER));
  return question?.components.find((c) => c.style !== DANGER && !c.url && !c.disabled);
}

export class Attention {
  /** The one message that the keys may play. If it is no board, or has ended, they play nothing. */
  #chosen;
  /** The aside that is shown directly under the chosen board. */
  aside;
  #storageKey;

  /** Starts with what this tab last chose for the member in this place, or with nothing. */
  constructor(view) {
    this.#storageKey = `chosen ${view.me} ${view.place}`;
    this.#chosen = sessionStorage.getItem(this.#storageKey);
    follow(this.board(view)?.id);
  }

  /** The chosen message, while it is a board that can be played. */
  board(view) {
    return view.messages?.find((m) => m.id === this.#chosen && isOwnBoard(m, view));
  }

  /** Gives the keys to a message, or to none. */
  choose(id) {
    if (id !== this.#chosen) this.aside = undefined;
    this.#chosen = id;
    sessionStorage.setItem(this.#storageKey, id ?? "");
  }

  /** Takes in a new message of the member's. It returns the id of the aside that this one replaces, if any. */
  receive(m, view) {
    const board = this.board(view);
    const replaced = this.aside;
    if (!isAside(m)) this.choose(m.id);
    if (!isAside(m) || seen(board?.id) === 0) return follow(m.id);
    this.aside = m.id;
    follow(board.id);
    return replaced === m.id ? undefined : replaced;
  }
}
