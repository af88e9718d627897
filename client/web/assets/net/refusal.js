// The one kind of error that the page explains to a player.

const TEMPORARY = [
  "join_timeout",
  "too_slow",
  "too_many_connections",
  "too_many_rooms",
  "too_many_requests",
  "share_used",
  "server_full",
  "shutting_down",
  "room_moved",
  "unavailable",
  "unreachable",
  "unanswered",
];

/** A server's refusal, or a failure on this side that has a code in the same way. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} [message] the server's own words, in English
   * @param {string} [reason] which of the refusals with that code it is
   */
  constructor(code, message = "", reason = "") {
    super(message);
    this.code = code;
    this.reason = reason;
    /** Whether trying again later may work. */
    this.temporary = TEMPORARY.includes(code);
  }
}

/**
 * For the catch of a fetch or an import.
 * @returns {never}
 */
export function unreachable() {
  throw new Refusal("unreachable");
}
