// What the page remembers in the browser. Where storage is blocked or full, it lasts until the page is closed.

/** @typedef {"name" | "language" | "theme" | "hideInvitation" | "muted" | "buttons" | "soloMode" | "soloSpeed" | "soloMap"
 * | `soloBots:${string}` | `soloLevel:${string}` | "color" | "secondName" | "token"} Setting */

// Two servers under one host, at different prefixes, must not learn each other's tokens.
const PREFIX = `snake:${new URL("../../", import.meta.url).pathname}:`;

/** @type {Map<Setting, string>} */
const unstored = new Map();

/**
 * @param {Setting} name
 * @returns {string} empty until it is set
 */
export function setting(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Setting} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    unstored.set(name, value);
  }
}

/** The secret that the player's saves and history belong to. */
export function token() {
  if (!setting("token")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
    askToKeepStorage();
  }
  return setting("token");
}

/** Browsers have this on HTTPS only, and may refuse. Firefox asks the player, so it is not done on every visit. */
export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

export function applyTheme() {
  document.documentElement.dataset.theme = setting("theme");
}
