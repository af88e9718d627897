// Links this browser and another device by a code, so that both are one person.

import { button, field, fill, h, say } from "../dom.js";
import { request } from "../net/api.js";
import { askToKeepStorage, remember } from "../settings.js";
import { explain, minutes, t } from "../text/text.js";
import { playerName, subpage } from "./page.js";

const COUNTDOWN_STEP_MS = 250;

/** @param {AbortSignal} signal */
export function devices(signal) {
  askToKeepStorage();
  return subpage("#settings", t("link.title"), signal, h("p", "", t("link.about")), showCard(signal), enterCard());
}

/** @param {AbortSignal} signal */
function showCard(signal) {
  const code = h("p", { className: "link-code", role: "status", translate: false });
  const timeLeft = h("p", "note");
  let expires = 0;
  const count = () => {
    if (expires === 0) return;
    const left = expires - Date.now();
    say(timeLeft, left > 0 ? t("link.time_left", { time: minutes(left) }) : t("link.expired"));
    if (left <= 0) fill(code);
  };
  const timer = setInterval(count, COUNTDOWN_STEP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const show = button(t("link.show"), async () => {
    try {
      /** @type {{code: string, seconds: number}} */
      const answer = await (await request("POST", "links", { name: playerName() })).json();
      expires = Date.now() + answer.seconds * 1000;
      say(code, answer.code);
      count();
    } catch (error) {
      expires = 0;
      fill(code);
      say(timeLeft, explain(error));
    }
  });
  return h(
    "div",
    "card linking",
    h("h2", "", t("link.add_device")),
    h("p", "note", t("link.show_advice")),
    h("div", "actions", show),
    code,
    timeLeft,
  );
}

function enterCard() {
  const code = h("input", {
    name: "code",
    required: true,
    autocomplete: "off",
    spellcheck: false,
  });
  code.setAttribute("autocapitalize", "characters");
  code.setAttribute("autocorrect", "off");
  const outcome = h("p", { role: "status" });
  const form = h("form", "inline", field(t("link.code"), code), h("button", "primary", t("link.link")));
  let waiting = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    // A second click would be told that the code has been used.
    if (waiting) return;
    waiting = true;
    try {
      /** @type {{name: string, games: number}} */
      const person = await (await request("POST", "links/redeem", { code: code.value })).json();
      if (person.name) remember("name", person.name);
      form.reset();
      say(outcome, t("link.linked", { name: playerName(), count: person.games }));
    } catch (error) {
      say(outcome, explain(error));
    }
    waiting = false;
  };
  return h("div", "card linking", h("h2", "", t("link.enter")), h("p", "note", t("link.enter_advice")), form, outcome);
}
