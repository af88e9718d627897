// Moves between the page's addresses without loading it again.

/** The server's own address, with any path prefix: this file is at ROOT/assets/VERSION/. */
export const ROOT = new URL("../../", import.meta.url);

/** @param {string} path relative to ROOT, such as "#scores" or "r/otter" */
export function addressOf(path) {
  return new URL(path, ROOT).href;
}

/**
 * @param {string} path
 * @param {{state?: object, replace?: boolean}} [how] state is handed to the screen at that address
 */
export function go(path, { state, replace } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", addressOf(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} room */
export function roomPath(room) {
  return `r/${encodeURIComponent(room)}`;
}

/** @param {string} id */
export function replayPath(id) {
  return `replay/${encodeURIComponent(id)}`;
}
