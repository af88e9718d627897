// Shows the screen that the address names.

import { loadPalette } from "./board/looks.js";
import { fill } from "./dom.js";
import { keepShownKeysWorking } from "./focus.js";
import { watchGamepads } from "./gamepad.js";
import { leaveScreen, ROOT, unescaped } from "./navigation.js";
import { unreachable } from "./net/refusal.js";
import { entrance } from "./room/entrance.js";
import { home } from "./screens/home.js";
import { loadFailure } from "./screens/page.js";
import { preferences } from "./screens/preferences.js";
import { applyTheme } from "./settings.js";
import { startSoundOnGestures } from "./sound.js";
import { loadText, withWords } from "./text/catalogue.js";
import { t } from "./text/text.js";

/** @typedef {(signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} Screen The signal says that it has been left. */

/** @type {typeof withWords} */
const fetched = (loading) => withWords(loading).catch(unreachable);

/** @type {Readonly<Record<string, Screen | undefined>>} What a first race doesn't need is fetched when it is asked for. */
const MENUS = {
  "#solo": async (signal) => (await fetched(import("./screens/setup.js"))).solo(signal),
  "#today": async (signal) => (await fetched(import("./course/page.js"))).coursePage(signal),
  "#rooms": async (signal) => (await fetched(import("./screens/rooms.js"))).rooms(signal),
  "#new": async (signal) => (await fetched(import("./screens/setup.js"))).newRoom(signal),
  "#night": async (signal) => (await fetched(import("./screens/setup.js"))).gameNight(signal),
  "#continue": async (signal) => (await fetched(import("./screens/saves.js"))).saves(signal),
  "#scores": async (signal) => (await fetched(import("./screens/scores.js"))).scores(signal),
  "#replays": async (signal) => (await fetched(import("./screens/replays.js"))).replays(signal),
  "#file": async (signal) => (await fetched(import("./screens/replays.js"))).pickedReplay(signal),
  "#settings": preferences,
  "#devices": async (signal) => (await fetched(import("./screens/devices.js"))).devices(signal),
  "#play": (signal) => entrance("", signal),
};

/** @param {AbortSignal} signal */
async function addressed(signal) {
  const [kind, escaped = ""] = location.pathname.slice(ROOT.pathname.length).split("/");
  const name = unescaped(escaped);
  if (kind === "r") return entrance(name, signal);
  if (kind === "replay" && name) return (await fetched(import("./screens/viewer.js"))).storedReplay(name, signal);
  return (MENUS[kind === "replay" ? "#replays" : location.hash] ?? home)(signal);
}

let visit = new AbortController();

async function show() {
  if (!(await leaveScreen())) return;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const container = /** @type {HTMLElement} */ (document.getElementById("screen"));
  container.ariaBusy = "true";
  let screen;
  try {
    screen = await addressed(signal);
  } catch (error) {
    screen = loadFailure(error, signal);
  }
  if (signal.aborted) return;
  container.ariaBusy = "false";
  document.documentElement.lang = t("language.tag");
  document.title = t("about.title");
  fill(container, screen);
  scrollTo(0, 0);
  const first = screen.querySelector("[autofocus]") ?? screen.querySelector("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

// The icon's address is relative, and would follow the page's own as that changes.
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
icon.href = new URL("icon.svg", import.meta.url).href;
applyTheme();
startSoundOnGestures();
await Promise.all([loadText(), loadPalette()]);
keepShownKeysWorking();
watchGamepads();
addEventListener("popstate", show);
// A page that the browser kept for its Back button has lost its connection.
addEventListener("pageshow", ({ persisted }) => persisted && show());
show();
