// What a player asks of a room, and when they may. The server has the last word, and its refusal is shown.

/** @import { Request } from "../net/requests.js" */
/** @import { Session } from "../net/session.js" */
import { notify } from "../dom.js";
import { Refusal } from "../net/refusal.js";
import { withWords } from "../text/catalogue.js";
import { explain, t } from "../text/text.js";

/**
 * @param {Session} session
 * @param {Request} request
 * @returns {Promise<boolean>} whether it was carried out
 */
export function perform(session, request) {
  return session.request(request).then(() => true, refused);
}

/** @param {Session} session */
export function takeSeat(session) {
  session.takeSeat().catch(refused);
}

/**
 * Uses a part of the page that is only fetched when it is wanted, or says that it did not come.
 * @template Part
 * @param {Promise<Part>} loading
 * @param {(part: Part) => unknown} use
 */
export function withPart(loading, use) {
  withWords(loading).then(use, () => refused(new Refusal("unreachable")));
}

/**
 * Returns a function that does the same when it is first called, for a part that then stays.
 * @template Part
 * @param {() => Promise<Part>} load
 * @param {(part: Part) => unknown} add
 */
export function part(load, add) {
  let asked = false;
  return () => {
    if (!asked) withPart(load(), add);
    asked = true;
  };
}

/** @param {unknown} refusal */
function refused(refusal) {
  notify(explain(refusal));
  return false;
}

/** @param {Session} session */
export function isHost({ frame, own }) {
  return own !== undefined && frame.host === own.id;
}

/**
 * Whether the player is in a running round with no other person.
 * @param {Session} session
 */
export function playsAlone({ frame, running, alone, own }) {
  // A course that has not been begun is there for the asking.
  return running && alone && !own?.benched && !(frame.day && frame.tick === 0);
}

/**
 * Whether leaving would lose such a round. Whoever is out for good, with no team to play on, gets their result instead.
 * @param {Session} session
 */
export function needsSaving(session) {
  const { frame, own } = session;
  return playsAlone(session) && (!own?.death || !!frame.goal?.returns || !!frame.teams);
}

/** @param {Session} session */
export function mayPause({ frame, own, alone, running }) {
  if (!own || !running || frame.phase === "waiting") return false;
  return alone || (frame.private ? frame.host === own.id : frame.phase === "paused");
}

/** @param {Session} session */
export function mayEnd(session) {
  const { goal } = session.frame;
  if (!session.running || !goal) return false;
  const openEnded = goal.kind === "endless" || (!goal.seconds && (goal.returns || goal.harmless));
  return playsAlone(session) || (isHost(session) && openEnded === true);
}

/**
 * An endless round has no start to go back to.
 * @param {Session} session
 */
export function mayRestart(session) {
  return playsAlone(session) && session.frame.goal?.kind !== "endless";
}

/**
 * Ends a round played alone, which counts as it stands, and starts the next.
 * @param {Session} session
 */
export async function restart(session) {
  if (await perform(session, { type: "end" })) await perform(session, { type: "ready" });
}

/**
 * What a watcher is offered: a seat, a place in the line for one, or nothing.
 * @param {Session} session
 */
export function seatOffer({ frame, own, joined }) {
  if (own || frame.locked || joined.queued) return "";
  // A seat that is only held may give way, so it is worth asking for.
  const taken = frame.snakes.filter(({ bot, program, away }) => (!bot || program) && !away);
  return taken.length < frame.max_players ? t("lobby.take_seat") : t("lobby.get_in_line");
}

/**
 * What someone without a seat is told.
 * @param {Session} session
 */
export function watcherLine({ placeInLine: place }) {
  if (place === 0) return t("lobby.watching");
  return place === 1 ? t("series.next_in_line") : t("series.in_line", { place });
}
