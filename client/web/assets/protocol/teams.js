// Gathers a frame's snakes into their teams. The places and the scores are the server's.

/** @import { Frame, Result, Snake } from "./frame.js" */

/**
 * @typedef {object} Team
 * @property {number} team from 1
 * @property {number} color
 * @property {(Snake | Result)[]} members
 * @property {number} score its members' together
 * @property {number} place among the teams, or 0 before a round
 */

/**
 * The teams of the round, or of its result once it is over, best first. There are none in a room without teams.
 * @param {Frame} frame
 * @returns {Team[]}
 */
export function teamsOf({ teams = 0, snakes, results }) {
  /** @type {(Snake | Result)[]} */
  const entries = results ?? snakes;
  const all = Array.from({ length: teams }, (_, color) => {
    const members = entries.filter(({ team }) => team === color + 1);
    const score = members.reduce((sum, member) => sum + member.score, 0);
    // Team-mates share a place among all the snakes, so teams of eight have 1, 9 and 17.
    return { team: color + 1, color, members, score, place: members.find(({ place }) => place)?.place ?? 0 };
  });
  /** @param {number} own */
  const ahead = (own) => all.filter(({ place }) => place > 0 && place < own).length;
  return all
    .map((team) => ({ ...team, place: team.place && 1 + ahead(team.place) }))
    .sort((a, b) => (a.place || teams + 1) - (b.place || teams + 1));
}

/**
 * A snake's place among the snakes, or its team's among the teams. It has none if it has no part in the round.
 * @param {Frame} frame
 * @param {Snake | Result} snake
 */
export function rankOf(frame, { id, team }) {
  /** @type {{id?: number, team?: number, place?: number}[]} */
  const field = frame.teams ? teamsOf(frame) : (frame.results ?? frame.snakes);
  const place = field.find((entry) => (frame.teams ? entry.team === team : entry.id === id))?.place;
  return place ? { place, total: field.filter((entry) => entry.place).length } : undefined;
}
