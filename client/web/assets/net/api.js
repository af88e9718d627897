// The server's HTTP API. protocol/api.go defines the answers.

/** @import { Cell, Goal, Unit, Unranked } from "../protocol/frame.js" */
import { ROOT } from "../navigation.js";
import { token } from "../settings.js";
import { Refusal, unreachable } from "./refusal.js";

/**
 * @typedef {object} ModeInfo
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {boolean} wrap
 * @property {number} tick_ms
 * @property {number} max_players
 * @property {number} bots
 * @property {boolean} solo
 * @property {boolean} endless
 * @property {boolean} [daily] it has another course each day
 * @property {boolean} [rivals] its bots are matched to the people, unless told otherwise
 * @property {Record<string, Goal>} [goals] by speed
 *
 * @typedef {{name: string, width: number, height: number, walls: Cell[], layout?: string}} MapInfo
 * @typedef {{name: string, mode: string, speed: string, phase: string, players: number, max_players: number,
 *   locked?: boolean}} RoomInfo
 * @typedef {{name: string, score: number, mode: string, speed: string, at: string, unit?: Unit,
 *   millis?: number}} Score
 * @typedef {Score & {number: number, won: boolean, ranked: boolean, replay: string, place?: number, merit?: number,
 *   unranked?: Unranked, rating?: number, rating_change?: number, map?: string, counts_on_map?: boolean}} Game
 * @typedef {{id: string, mode: string, speed: string, score: number, length: number, at: string,
 *   practice?: boolean}} SaveInfo
 * @typedef {{id: string, mode: string, names: string[], ticks: number, at: string, score?: number,
 *   millis?: number}} ReplayInfo
 *
 * @typedef {{name: string, rating: number, wins: number, games: number, place: number}} Leader
 *
 * @typedef {object} Answers
 * @property {{version: string, modes: ModeInfo[], unlisted?: ModeInfo[], maps: MapInfo[] | null}} info
 * @property {{rooms: RoomInfo[]}} rooms
 * @property {{scores: Score[], next?: string}} scores
 * @property {{games: Game[], total: number, next?: string}} history
 * @property {{leaders: Leader[]}} leaders
 * @property {import("../course/day.js").CourseDay} daily
 * @property {{score: number, millis?: number}} best
 * @property {{rating: number, level: number, rated: number}} me
 * @property {{saves: SaveInfo[]}} saves
 * @property {{replays: ReplayInfo[], next?: string}} replays
 */

const TIMEOUT_MS = 30_000;

/**
 * Throws a Refusal unless the server agrees.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [json] the body
 */
export async function request(method, path, json) {
  const headers = { Authorization: `Bearer ${token()}` };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const body = json && JSON.stringify(json);
  const response = await fetch(new URL(`api/v1/${path}`, ROOT), { method, headers, signal, body }).catch(unreachable);
  if (response.ok) return response;
  const { code = "unreachable", message } = await response.json().catch(unreachable);
  // The password has changed, and the server shows its login page in place of this one.
  if (code === "members_only") location.reload();
  throw new Refusal(code, message);
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Route]>}
 */
export async function get(route, query) {
  const response = await request("GET", query ? `${route}?${new URLSearchParams(query)}` : route);
  return response.json().catch(unreachable);
}
