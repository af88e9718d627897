// A round: the countdown, the whole board, and who leads.

/** @import { Scene } from "../board/board.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Frame, Snake } from "../protocol/frame.js" */
/** @import { View } from "./director.js" */
/** @import { Entry } from "./table.js" */
import { Board } from "../board/board.js";
import { legend } from "../board/legend.js";
import { isCrowded } from "../board/looks.js";
import { h, refiller, say } from "../dom.js";
import { teamsOf } from "../protocol/teams.js";
import { aimOf, edgesWarning, goalLine } from "../text/goal.js";
import { teamName } from "../text/night.js";
import { minutes, named, t } from "../text/text.js";
import { StartingGrid } from "./grid.js";
import { invitation } from "./invitation.js";
import { rem } from "./look.js";
import { Table } from "./table.js";
import { queue } from "./words.js";

/** More rows than this could not be read from the back of a room. */
const LISTED = 14;
/** In a larger crowd only the leaders are named on the board. */
const TAGGED = 32;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function round(session, signal) {
  /** @type {Set<number>} */
  let tagged = new Set();
  /** @param {Snake} snake */
  const tag = ({ id, name }) => (tagged.has(id) ? name : "");
  const grid = new StartingGrid();
  /** @type {(now: number) => Scene} */
  const sceneAt = (now) => {
    const { frame } = session;
    const crowdedStart = frame.tick === 0 && isCrowded(frame);
    // The canvas gets its size after this, so the grid follows it by one drawing.
    grid.update(crowdedStart ? frame : undefined, board.canvas);
    const tagSize = rem(tagged.size > 16 ? 0.65 : tagged.size > 8 ? 0.8 : 0.95);
    const names = crowdedStart ? {} : { tag, tagSize, tagsBeneath: frame.phase === "playing" };
    return { ...session.timeline.scene(now, session.pilot, 0), whole: true, ...names };
  };
  const board = new Board(t("browser.board"), sceneAt, signal);
  const [teams, leaders, way] = [new Table(), new Table(), invitation(session, "small")];
  const [title, goal, clock, line] = [h("h1"), h("p", "aim"), h("p", "clock"), h("p", "line")];
  const [call, warning] = [h("p", "call"), h("p", "warning")];
  // The countdown stays off the board, where everyone is looking for their own snake.
  const countdown = h("div", "countdown");
  const refillCountdown = refiller(countdown);
  const reminder = h("div", "reminder");
  const refillReminder = refiller(reminder);
  teams.element.classList.add("teams");
  const element = h(
    "section",
    "round",
    h("header", "", title, goal, clock),
    h("div", "field", board.canvas, grid.element, warning, call),
    h("div", "side", countdown, teams.element, leaders.element, reminder, line, way.element),
  );

  const update = () => {
    const { frame } = session;
    const ranked = frame.snakes.filter(({ place }) => place).sort(byPlace(frame));
    tagged = new Set(ranked.slice(0, TAGGED).map(({ id }) => id));
    element.dataset.phase = frame.phase;
    say(title, roundTitle(frame));
    say(goal, frame.goal ? aimOf(frame.goal, frame.teams ?? 0) : "");
    say(clock, frame.time_limit && !frame.lockstep ? minutes((frame.time_limit - frame.tick) * frame.tick_ms) : "");
    say(warning, edgesWarning(frame));
    say(line, queue(session));
    say(call, callOf(frame));
    const count = frame.phase === "countdown" && String(frame.countdown ?? "");
    const rules = !frame.goal?.bonuses && h("p", "", goalLine(frame.goal, frame.teams));
    refillCountdown(count, () => (count ? [h("b", "", count), rules] : []));
    // In play, a crowd needs the room for its names.
    const reminded = count || !isCrowded(frame) ? frame.goal : undefined;
    refillReminder([reminded?.bonuses], () => [legend(reminded)]);

    const teamRows = teamEntries(frame);
    teams.element.hidden = teamRows.length === 0;
    teams.update(teamRows, { columns: 1, rows: 4 });
    const entries = ranked.map((snake) => snakeEntry(frame, snake));
    leaders.update(entries, { columns: 1, rows: LISTED - 2 * teamRows.length });
    way.update();
    board.wake(Math.max(1200, frame.tick_ms));
  };
  return { element, update };
}

/**
 * Team-mates share a place, so among teams the list is of those who are still in and have scored the most.
 * @param {Frame} frame
 * @returns {(a: Snake, b: Snake) => number}
 */
function byPlace({ teams, goal }) {
  if (!teams) return (a, b) => (a.place ?? 0) - (b.place ?? 0);
  return (a, b) => (goal?.kind === "outlast" ? Number(b.alive) - Number(a.alive) : b.score - a.score);
}

/** @param {Frame} frame */
function roundTitle({ series, mode, phase }) {
  if (!series) return named("mode", mode);
  const round = phase === "over" ? series.played : series.played + 1;
  return `${t("series.round_of", { round, rounds: series.rounds })} · ${named("mode", mode)}`;
}

/**
 * What stands over the board while it is still.
 * @param {Frame} frame
 */
function callOf({ phase }) {
  return phase === "paused" ? t("game.paused") : phase === "waiting" ? t("game.press_to_start") : "";
}

/**
 * @param {Frame} frame
 * @param {Snake} snake
 * @returns {Entry}
 */
function snakeEntry({ goal, teams }, { id, name, color, place, score, alive, away }) {
  const figure = goal?.kind === "outlast" ? "" : String(score);
  const share = goal?.points && !teams ? Math.min(score / goal.points, 1) : 0;
  return { key: id, name, color, place: teams ? undefined : place, figure, share, out: !alive || away };
}

/**
 * @param {Frame} frame
 * @returns {Entry[]}
 */
function teamEntries(frame) {
  const { goal, snakes } = frame;
  return teamsOf(frame).map(({ team, color, score }) => {
    const entry = { key: team, name: teamName(team), color };
    if (goal?.kind !== "outlast")
      return { ...entry, figure: String(score), share: Math.min(score / (goal?.points ?? Infinity), 1) };
    const members = snakes.filter((snake) => snake.team === team && !snake.benched);
    const alive = members.filter(({ alive }) => alive).length;
    return { ...entry, figure: `${alive}/${members.length}`, share: alive / (members.length || 1), out: alive === 0 };
  });
}
