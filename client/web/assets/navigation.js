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

/** @type {{mayLeave: () => Promise<boolean>, address: string} | undefined} */
let guard;

/**
 * Gives the current screen a say before any other takes its place, also by the browser's Back button.
 * @param {() => Promise<boolean>} mayLeave
 * @param {AbortSignal} signal ends the guard
 */
export function guardScreen(mayLeave, signal) {
  guard = { mayLeave, address: location.href };
  signal.addEventListener("abort", () => {
    if (guard?.mayLeave === mayLeave) guard = undefined;
  });
}

/** Asks the guard, once the address has changed. If the screen stays, its address is put back. */
export async function leaveScreen() {
  const asked = guard;
  if (!asked || (await asked.mayLeave())) return true;
  if (location.href !== asked.address) history.pushState(null, "", asked.address);
  return false;
}

/**
 * Gives the current screen another address.
 * @param {string} path
 */
export function readdress(path) {
  history.replaceState(null, "", addressOf(path));
  if (guard) guard.address = location.href;
}

/**
 * Unlike decodeURIComponent, this accepts a link that was cut in the middle of a letter.
 * @param {string} escaped one part of a path
 */
export function unescaped(escaped) {
  return new URLSearchParams(`name=${escaped.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
}

/** @param {string} room */
export function roomPath(room) {
  return `r/${encodeURIComponent(room)}`;
}

/** @param {string} room */
export function bigScreenPath(room) {
  return `tv/${encodeURIComponent(room)}`;
}

/** @param {string} id */
export function replayPath(id) {
  return `replay/${encodeURIComponent(id)}`;
}
