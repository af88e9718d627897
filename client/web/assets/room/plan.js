// Setting out for a room. The plan travels in the browser's history, where the entrance finds it.

/** @import { Join } from "../net/session.js" */
import { go } from "../navigation.js";

/**
 * @typedef {object} Plan What a player set out to do.
 * @property {Join} join
 * @property {string} [room] none means a quick match
 * @property {boolean} [ready] start without waiting in the lobby
 * @property {boolean} [solo] nobody else is expected
 */

/** The address of a game whose room is not to be named in the address bar. */
export const UNNAMED = "#play";

/**
 * @param {Plan} plan
 * @param {boolean} [replace] the current screen is not worth going back to
 */
export function play(plan, replace = false) {
  go(UNNAMED, { state: plan, replace });
}
