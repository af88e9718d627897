// What a player asks of a room, and when they may. The server has the last word, and its refusal is shown.

/** @import { Request } from "../net/requests.js" */
/** @import { Session } from "../net/session.js" */
import { notify } from "../dom.js";
import { explain } from "../text/text.js";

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
 * Whether the player is in a running round with no other person, which leaving would lose.
 * @param {Session} session
 */
export function playsAlone({ running, alone, own }) {
  return running && alone && !own?.benched;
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
 * A seat that is only held may give way, so it is worth asking for.
 * @param {Session} session
 */
export function seatIsFree({ frame, own }) {
  const taken = frame.snakes.filter(({ bot, program, away }) => (!bot || program) && !away);
  return !own && !frame.locked && taken.length < frame.max_players;
}
