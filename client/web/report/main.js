// A tournament's report. The address's fragment says what it shows: #bot/ENTRANT/FILTER, #game/NUMBER/SNAKE/TICK,
// or if it is empty the ladder.

import * as bonusArt from "../assets/board/bonuses.js";
import { loadPalette, setBonusArt } from "../assets/board/looks.js";
import { fill, h, select } from "../assets/dom.js";
import { applyTheme, remember, setting } from "../assets/settings.js";
import { language, languages, loadText, t } from "../assets/text/catalogue.js";
import { botPage, isFilter } from "./bot.js";
import { ladderPage } from "./ladder.js";
import { stopNotice, trail } from "./parts.js";
import { Contest, load } from "./results.js";
import { gamePage } from "./viewer.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Map<string, number>} How far each address was scrolled when it was left. */
const scrolled = new Map();
let showing = new AbortController();

applyTheme();
// A page on disk can fetch nothing later.
setBonusArt(bonusArt);
const [results] = await Promise.all([load("results.js").catch(() => undefined), loadText(), loadPalette()]);
const contest = results ? new Contest(results) : undefined;
// The browser would restore the scrolling too early, before the page is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  show();
});
show();

/** @param {string} [focused] the id of a control that keeps the focus */
async function show(focused) {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const page = await pageAt(location.hash.slice(1).split("/"), signal).catch((error) =>
    h("div", "page", trail(), h("p", "card warning", t("report.unreadable", { detail: String(error.message) }))),
  );
  if (signal.aborted) return;
  fill(screen, preferences(), page);
  const heading = page.querySelector("h1");
  document.documentElement.lang = t("language.tag");
  document.title = [heading?.lastChild?.textContent, t("report.title")].filter(Boolean).join(" · ");
  heading?.setAttribute("tabindex", "-1");
  (focused ? document.getElementById(focused) : heading)?.focus({ preventScroll: true });
  if (!focused) scrollTo(0, (history.state?.seen && scrolled.get(location.href)) || 0);
  history.replaceState({ seen: true }, "");
}

/**
 * @param {string[]} route
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function pageAt([kind, first, second = "", third], signal) {
  if (!contest) return h("div", "page", h("h1", "", t("report.ladder")), h("p", "card", t("report.unfinished")));
  if (!kind) return ladderPage(contest);
  const bot = kind === "bot" && contest.bots[numberIn(first)];
  if (bot && isFilter(contest, second)) return botPage(contest, bot, second);
  const game = contest.results.games.find(({ number }) => kind === "game" && number === numberIn(first));
  const snake = second === "" ? 1 : numberIn(second);
  if (game?.results[snake - 1]) return gamePage(contest, { game, snake, tick: numberIn(third) }, signal);
  const absent = h("p", "card warning", t("report.no_page"));
  return h("div", "page", h("header", "", trail(), h("h1", "", t("report.not_found"))), absent, stopNotice(contest));
}

/** @param {string} [part] of an address */
function numberIn(part = "") {
  return /^\d+$/.test(part) ? Number(part) : Number.NaN;
}

function preferences() {
  const tongue = select(Object.entries(languages), language(), async (tag) => {
    remember("language", tag);
    await loadText();
    show("language");
  });
  /** @type {[string, string][]} */
  const themes = [
    ["", t("settings.automatic")],
    ["light", t("settings.light")],
    ["dark", t("settings.dark")],
  ];
  const theme = select(themes, setting("theme"), (chosen) => {
    remember("theme", chosen);
    applyTheme();
  });
  Object.assign(tongue, { id: "language", ariaLabel: t("settings.language") });
  theme.ariaLabel = t("settings.theme");
  return h("div", "preferences", tongue, theme);
}
