// The way into a room: from a menu, from a link, or back to one's seat after the page was loaded again.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Plan } from "./plan.js" */
import { titlePicture } from "../board/pictures.js";
import { h, notify } from "../dom.js";
import { go, ROOT, readdress, roomPath } from "../navigation.js";
import { Session } from "../net/session.js";
import { nameField, playerName } from "../screens/page.js";
import { setting, token } from "../settings.js";
import { looksPrivate, roomTitle, t } from "../text/text.js";
import { perform } from "./actions.js";
import { play, UNNAMED, visit } from "./plan.js";
import { turnedAway } from "./refusals.js";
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
    (history.state?.join && history.state) ??
    takeHeldSeat() ??
    (name && setting("name") ? byLink(name, watch) : undefined);
  history.replaceState(null, "");
  if (plan) return enter(plan, signal);
  if (name) return greeting(name, watch, signal);
  go("", { replace: true });
  return h("div");
}

/**
 * Anyone may write a link to a public name, so that opens the room. A private link only leads to one that is there.
 * @param {string} name
 * @param {boolean} watch
 * @returns {Plan}
 */
function byLink(name, watch) {
  return { ...visit(name, watch), orMake: !looksPrivate(name) };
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
    play(byLink(name, watch), true);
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
  signal.addEventListener("abort", () => session.close());
  /** @type {Refusal | undefined} */
  const refusal = await new Promise((resolve) => {
    session.on("change", resolve, { once: true });
    session.on("ended", resolve, { once: true });
  });
  if (!refusal) return seated(session, plan, signal);
  const { room: name, solo, join } = plan;
  if (refusal.code === "unknown_resume" && name && !solo) return enter(byLink(name, false), signal);
  if (refusal.code === "unknown_room" && plan.orMake)
    return enter({ ...plan, join: { watch: join.watch }, orMake: false, made: true }, signal);
  return turnedAway(refusal, plan, signal);
}

/**
 * @param {Session} session has its first frame
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
function seated(session, { solo = false, ready, made }, signal) {
  const inRoom = new AbortController();
  signal.addEventListener("abort", () => inRoom.abort());
  const named = !solo && !setting("hideInvitation");
  let addressedFor = -1;
  const showAddress = () => {
    const { room, you } = session.joined;
    if (you !== addressedFor) readdress(named ? roomPath(room) + (you ? "" : "?watch") : UNNAMED);
    addressedFor = you;
  };
  showAddress();
  session.on("change", showAddress, { signal });
  if (ready) perform(session, { type: "ready" });
  if (made && session.own) notify(t("rooms.made", { room: named ? session.joined.room : "…" }));

  // Hanging up without leaving makes the server hold the seat, and save a game played alone.
  const hangUp = () => {
    holdSeat(session, solo);
    session.disconnect();
  };
  addEventListener("pagehide", hangUp, { signal: inRoom.signal });

  const screen = room(session, solo, inRoom.signal);
  session.on("ended", (reason) => {
    inRoom.abort();
    const notice = turnedAway(reason, { ...byLink(session.joined.room, !session.own), solo }, signal);
    screen.replaceWith(notice);
    notice.querySelector("h1")?.focus();
  });
  return screen;
}

/**
 * The secret is stored only while the page is away, so that a duplicated tab doesn't take the seat over.
 * @param {Session} session
 * @param {boolean} solo
 */
function holdSeat({ joined: { room, you, resume } }, solo) {
  const plan = you ? { room, join: { resume }, solo } : byLink(room, true);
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
