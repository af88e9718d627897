// The big screen: shows the room that the address names, to everyone in front of it.

import { loadPalette } from "../board/looks.js";
import { wakeLock } from "../device.js";
import { fill } from "../dom.js";
import { ROOT, unescaped } from "../navigation.js";
import { loadText } from "../text/catalogue.js";
import { t } from "../text/text.js";
import { chooser } from "./chooser.js";
import { Director } from "./director.js";

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.();
  // Some televisions' browsers refuse, and fill the screen anyway.
  change?.catch(() => undefined);
}

await Promise.all([loadText(new URLSearchParams(location.search).get("lang") ?? ""), loadPalette()]);
document.documentElement.lang = t("language.tag");
document.title = `${t("about.title")} · ${t("tv.title")}`;

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const forEver = new AbortController().signal;
const room = unescaped(location.pathname.slice(ROOT.pathname.length).split("/")[1] ?? "").trim();
if (room) {
  screen.className = "showing";
  fill(screen, new Director(room).element);
  wakeLock(forEver)(true);
  addEventListener("click", ({ detail }) => detail <= 1 && toggleFullScreen());
  addEventListener("keydown", ({ key, code, ctrlKey, metaKey, altKey, repeat }) => {
    if ((key.toLowerCase() === "f" || code === "KeyF") && !(ctrlKey || metaKey || altKey || repeat)) toggleFullScreen();
  });
} else {
  fill(screen, chooser(forEver));
}
