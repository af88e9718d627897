// The way into a room: from a menu, from a link, or back to one's seat after the page was loaded again.

/** @import { Plan } from "./plan.js" */
import { titlePicture } from "../board/pictures.js";
import { h, notify } from "../dom.js";
import { go, ROOT, readdress, roomPath } from "../navigation.js";
import { LEFT, Session } from "../net/session.js";
import { nameField, playerName } from "../screens/page.js";
import { setting, token } from "../settings.js";
import { explain, looksPrivate, roomTitle, t } from "../text/text.js";
import { perform } from "./actions.js";
import { invited, play, UNNAMED, visit } from "./plan.js";
import { turnedAway } from "./refusals.js";
import { room } from "./room.js";
import { Station } from "./station.js";

const SEAT_KEY = `snake:${ROOT.pathname}:seat`;

/**
 * @param {string} name the room in the address, if any
 * @param {AbortSignal} signal
 */
export async function entrance(name, signal) {
  const link = byLink(invited(name, location.search));
  /** @type {Plan | undefined} */
  const plan = (history.state?.join && history.state) ?? takeHeldSeat() ?? (name && setting("name") ? link : undefined);
  history.replaceState(null, "");
  if (plan) return enter(plan, signal);
  if (name) return greeting(link, signal);
  go("", { replace: true });
  return h("div");
}

/**
 * Anyone may write a link to a public name, so that opens the room. A private link only leads to one that is there.
 * @param {Plan} plan
 * @returns {Plan}
 */
function byLink(plan) {
  return { ...plan, orMake: !looksPrivate(plan.room ?? "") };
}

/**
 * Asks a first-time guest for a name.
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
function greeting(plan, signal) {
  const field = nameField();
  field.control?.setAttribute("autofocus", "");
  const label = plan.join.watch ? t("rooms.watch") : t("rooms.join");
  const form = h("form", "start", field, h("button", "primary large", label));
  form.onsubmit = (event) => {
    event.preventDefault();
    play(plan, true);
  };
  return h(
    "section",
    "home",
    h("h1", "", titlePicture(t("about.title"), signal)),
    h("p", "tagline", t("browser.invited", { room: roomTitle(plan.room ?? "") })),
    form,
  );
}

/**
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function enter(plan, signal) {
  const { room: name, solo, join } = plan;
  // Whoever comes first to a room that only a big screen has opened makes it, so every player asks for these.
  const shared = solo ? {} : { queue: true, options: { ...join.options, fit: true } };
  const color = setting("color") ? Number(setting("color")) : undefined;
  const session = new Session(ROOT, name ?? "", { ...join, ...shared, color, name: playerName(), token: token() });
  signal.addEventListener("abort", () => session.close());
  const refusal = await session.entered();
  if (!refusal) return seated(session, plan, signal);
  if (refusal.code === "unknown_resume" && name && !solo) return enter(byLink({ ...plan, ...visit(name) }), signal);
  if (refusal.code === "unknown_room" && plan.orMake)
    return enter({ ...plan, join: { watch: join.watch }, orMake: false, made: true }, signal);
  return turnedAway(refusal, plan, signal);
}

/**
 * @param {Session} session has its first frame
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function seated(session, { solo = false, ready, made, pad = false, second }, signal) {
  const inRoom = new AbortController();
  const station = new Station(session, inRoom.signal);
  station.pad = pad;
  signal.addEventListener("abort", () => {
    inRoom.abort();
    station.second?.close();
  });
  const named = !solo && !setting("hideInvitation");
  let shown = "";
  const showAddress = () => {
    const query = isWatching(session) ? "?watch" : station.pad ? "?pad" : "";
    const address = named ? roomPath(session.joined.room) + query : UNNAMED;
    if (address !== shown) readdress(address);
    shown = address;
  };
  showAddress();
  station.addEventListener("change", showAddress);
  if (ready) perform(session, { type: "ready" });
  if (second) station.restoreSecond(second);
  // Whoever has scanned a big screen's code expects to be let in, and no more.
  if (made && session.own && !pad) notify(t("rooms.made", { room: named ? session.joined.room : "…" }));

  // Hanging up without leaving makes the server hold the seats, and save a game played alone.
  const hangUp = () => {
    holdSeat(wayBack(station, solo));
    for (const each of station.sessions) each.disconnect();
  };
  addEventListener("pagehide", hangUp, { signal: inRoom.signal });

  const screen = room(station, solo, inRoom.signal);
  session.on("ended", (reason) => {
    inRoom.abort();
    const { second: other } = station;
    if (other?.connected || (other && reason.code === LEFT)) {
      if (reason.code !== LEFT) notify(t("second.out", { name: session.own?.name ?? "", reason: explain(reason) }));
      screen.replaceWith(seated(other, { join: {}, solo }, signal));
      return;
    }
    other?.disconnect();
    const plan = { ...wayBack(station, solo), ...byLink(visit(session.joined.room, isWatching(session))) };
    const notice = turnedAway(reason, plan, signal);
    screen.replaceWith(notice);
    notice.querySelector("h1")?.focus();
  });
  return screen;
}

/**
 * Whether someone watches by choice.
 * @param {Session} session
 */
function isWatching({ joined }) {
  return !joined.you && !joined.queued;
}

/**
 * @param {Station} station
 * @param {boolean} solo
 * @returns {Plan}
 */
function wayBack({ first, pad, secondSeat: second }, solo) {
  const { room, you, resume } = first.joined;
  return you ? { room, join: { resume }, solo, pad, second } : { ...byLink(visit(room, isWatching(first))), pad };
}

/**
 * The secrets are stored only while the page is away, so that a duplicated tab doesn't take the seats over.
 * @param {Plan} plan
 */
function holdSeat(plan) {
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
