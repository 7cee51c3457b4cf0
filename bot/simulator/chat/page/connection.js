// The page's two lines to the demo: a stream of views, and a queue of actions.

let stream;
let queue = Promise.resolve();

/** The query that says who is looking, and where. */
export function seatQuery(view) {
  return new URLSearchParams({ member: view.me, place: view.place });
}

/** Follows one seat, in place of the one before. */
export function watch(query, { onView, onLost, onUnknown }) {
  unwatch();
  const source = new EventSource(`views?${query}`);
  source.onmessage = (event) => onView(JSON.parse(event.data, (_, value) => value ?? undefined));
  source.onerror = () => (source.readyState === EventSource.CLOSED ? onUnknown() : onLost());
  stream = source;
}

export function unwatch() {
  stream?.close();
}

/**
 * Sends an action after those before it, without waiting for the bot between
 * them. It resolves to the failure to show, or to "" once the bot has answered.
 */
export async function send(view, action) {
  const request = queue.then(() => fetch(`actions?${seatQuery(view)}`, { method: "POST", body: JSON.stringify(action) }));
  queue = request.catch(() => {});
  try {
    return (await (await request).text()).trim();
  } catch {
    return "This interaction failed: the demo is not answering.";
  }
}

/** The bot's choices for the last option of a half-typed command. There are none if it fails. */
export async function suggestionsFor(view, typed) {
  try {
    return (await (await fetch(`suggestions?${seatQuery(view)}`, { method: "POST", body: typed })).json()) ?? [];
  } catch {
    return [];
  }
}
