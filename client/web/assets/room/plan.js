// Setting out for a room. The plan travels in the browser's history, where the entrance finds it.

/** @import { Join } from "../net/session.js" */
import { go, ROOT, unescaped } from "../navigation.js";

/**
 * @typedef {object} Plan What a player set out to do.
 * @property {Join} join
 * @property {string} [room] none means a quick match
 * @property {boolean} [ready] start without waiting in the lobby
 * @property {boolean} [orMake] make the room if there is none
 * @property {boolean} [made] there was none, which the player should hear
 * @property {boolean} [solo] nobody else is expected
 * @property {boolean} [pad] the page is a controller for the big screen
 * @property {{name: string, resume?: string}} [second] who shares the keyboard
 */

/** The address of a game whose room is not to be named in the address bar. */
export const UNNAMED = "#play";

const LINK = /(https?:\/\/)?([\w[][^\s?#]*?)\/r\/([^\s/?#]+)\/?(\?[^\s#]*)?/i;
/** The end of a shared result of the daily course. */
const COURSE_LINK = /(https?:\/\/)([\w[][^\s?#]*?)\/?#today\b/i;
/** The room of a command, or a private room's whole name, which must never become part of a public one. */
const ROOM_IN_WORDS = /--room[ =](\S+)|([^\s/]*--[a-z2-7]{16})\b/i;

/**
 * @param {Plan} plan
 * @param {boolean} [replace] the current screen is not worth going back to
 */
export function play(plan, replace = false) {
  go(UNNAMED, { state: plan, replace });
}

/**
 * The plan to enter a room that should be there.
 * @param {string} room
 * @param {boolean} [watch]
 * @returns {Plan}
 */
export function visit(room, watch = false) {
  return { room, join: { watch, intent: "existing" } };
}

/**
 * The same, in the way that a link's query asks for.
 * @param {string} room
 * @param {string} [query]
 * @returns {Plan}
 */
export function invited(room, query) {
  const wishes = new URLSearchParams(query);
  return { ...visit(room, wishes.has("watch")), pad: wishes.has("pad") };
}

/**
 * Goes where a pasted link or command leads, and reports whether the text was one.
 * @param {string} text
 */
export function followInvitation(text) {
  const [, scheme = `${location.protocol}//`, server, escaped, query] = LINK.exec(text) ?? COURSE_LINK.exec(text) ?? [];
  const root = server && parseAddress(`${scheme}${server}/`);
  if (root) {
    const path = escaped ? `r/${escaped}${query ?? ""}` : "#today";
    if (root.href !== ROOT.href) location.assign(new URL(path, root));
    else if (escaped) play(invited(unescaped(escaped), query));
    else go(path);
    return true;
  }
  const [, commanded, secret] = ROOM_IN_WORDS.exec(text) ?? [];
  if (commanded ?? secret) play(visit(commanded ?? secret));
  return (commanded ?? secret) !== undefined;
}

/** @param {string} address */
function parseAddress(address) {
  try {
    return new URL(address);
  } catch {
    return undefined;
  }
}
