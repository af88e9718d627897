// The way into a room: from a menu, from a link, or back to one's seat after the page was loaded again.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Plan } from "./plan.js" */
import { titlePicture } from "../board/pictures.js";
import { button, h } from "../dom.js";
import { addressOf, go, ROOT, roomPath } from "../navigation.js";
import { Session } from "../net/session.js";
import { failure, nameField, playerName } from "../screens/page.js";
import { setting, token } from "../settings.js";
import { roomTitle, t } from "../text/text.js";
import { play, UNNAMED } from "./plan.js";
import { room } from "./room.js";

const SEAT_KEY = `snake:${ROOT.pathname}:seat`;

/**
 * @param {string} name the room in the address, if any
 * @param {AbortSignal} signal
 */
export async function entrance(name, signal) {
  const watch = new URLSearchParams(location.search).has("watch");
  /** @type {Plan | undefined} */
  const plan =
    history.state ?? takeHeldSeat() ?? (name && setting("name") ? { room: name, join: { watch } } : undefined);
  history.replaceState(null, "");
  if (plan) return enter(plan, signal);
  if (name) return greeting(name, watch, signal);
  go("", { replace: true });
  return h("div");
}

/**
 * Asks a first-time guest for a name.
 * @param {string} name
 * @param {boolean} watch
 * @param {AbortSignal} signal
 */
function greeting(name, watch, signal) {
  const field = nameField();
  field.control?.setAttribute("autofocus", "");
  const form = h("form", "start", field, h("button", "primary large", watch ? t("rooms.watch") : t("rooms.join")));
  form.onsubmit = (event) => {
    event.preventDefault();
    play({ room: name, join: { watch } }, true);
  };
  return h(
    "section",
    "home",
    h("h1", "", titlePicture(t("about.title"), signal)),
    h("p", "tagline", t("browser.invited", { room: roomTitle(name) })),
    form,
  );
}

/**
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function enter(plan, signal) {
  const session = new Session(ROOT, plan.room ?? "", { ...plan.join, name: playerName(), token: token() });
  signal.addEventListener("abort", () => {
    // Leaving by the browser's Back button must not cost a solo game.
    if (plan.solo && session.connected && session.running && session.alone) session.send({ type: "save" });
    session.close();
  });
  /** @type {Refusal | undefined} */
  const refusal = await new Promise((resolve) => {
    session.on("change", resolve, { once: true });
    session.on("ended", resolve, { once: true });
  });
  if (refusal?.code === "unknown_resume" && plan.room && !plan.solo)
    return enter({ room: plan.room, join: {} }, signal);
  if (refusal) return turnedAway(refusal, plan, signal);

  const named = !plan.solo && !setting("hideInvitation");
  const path = named ? roomPath(session.joined.room) + (session.own ? "" : "?watch") : UNNAMED;
  history.replaceState(null, "", addressOf(path));
  if (plan.ready) session.send({ type: "ready" });
  const seated = new AbortController();
  signal.addEventListener("abort", () => seated.abort());
  addEventListener("pagehide", () => holdSeat(session, plan), { signal: seated.signal });

  const screen = room(session, plan.solo ?? false, seated.signal);
  session.on("ended", (reason) => {
    seated.abort();
    const notice = turnedAway(
      reason,
      { room: session.joined.room, join: { watch: !session.own }, solo: plan.solo },
      signal,
    );
    screen.replaceWith(notice);
    notice.querySelector("h1")?.focus();
  });
  return screen;
}

/**
 * @param {Refusal} reason
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
function turnedAway(reason, plan, signal) {
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const offer = (label, act) => failure(reason, signal, button(label, act, { className: "primary" }));
  if (reason.code === "room_full")
    return offer(t("rooms.watch"), () => play({ room: plan.room, join: { watch: true } }, true));
  // The server saves a solo game whose player is gone.
  if (plan.solo && plan.room) return offer(t("menu.continue"), () => go("#continue"));
  if (reason.code === "bad_option") return offer(t("common.back"), () => history.back());
  return offer(t("common.try_again"), () => play(plan, true));
}

/**
 * The secret is stored only while the page is away, so that a duplicated tab doesn't take the seat over.
 * @param {Session} session
 * @param {Plan} plan
 */
function holdSeat({ joined }, { solo }) {
  const plan = { room: joined.room, join: { resume: joined.resume, watch: joined.you === 0 }, solo };
  try {
    sessionStorage.setItem(SEAT_KEY, JSON.stringify({ address: location.href, plan }));
  } catch {
    // Without storage, the player comes back as a newcomer.
  }
}

/** @returns {Plan | undefined} */
function takeHeldSeat() {
  try {
    const held = JSON.parse(sessionStorage.getItem(SEAT_KEY) ?? "{}");
    sessionStorage.removeItem(SEAT_KEY);
    return held.address === location.href ? held.plan : undefined;
  } catch {
    return undefined;
  }
}
