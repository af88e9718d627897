// Between rounds: who won, and how the series stands or how the round ended.

/** @import { Session } from "../net/session.js" */
/** @import { Frame, Result, Standing } from "../protocol/frame.js" */
/** @import { Group } from "./crowd.js" */
/** @import { View } from "./director.js" */
/** @import { Entry } from "./table.js" */
import { h, refiller, say } from "../dom.js";
import { snakeOf } from "../protocol/frame.js";
import { teamsOf } from "../protocol/teams.js";
import { roundLine, standingName, teamName } from "../text/night.js";
import { merit, named, t } from "../text/text.js";
import { Crowd } from "./crowd.js";
import { invitation } from "./invitation.js";
import { avatar } from "./look.js";
import { isAwaited, listOf, outlook, queue, sizeFor } from "./words.js";

const NAMED_WINNERS = 3;
const SHORT_TITLE = 26;

/**
 * @param {Session} session
 * @returns {View}
 */
export function standings(session) {
  const [crowd, way] = [new Crowd(), invitation(session, "small")];
  const [kicker, title, status, line] = [h("p", "kicker"), h("h1"), h("p", "outlook"), h("p", "line")];
  const refillTitle = refiller(title);
  const header = h("header", "", kicker, title);
  const element = h("section", "standings", header, way.element, crowd.element, h("footer", "", status, line));

  const update = () => {
    const { frame } = session;
    const { results = [] } = frame;
    const winners = results.filter(({ id }) => frame.winners.includes(id));
    say(kicker, roundLine(frame) || `${named("mode", frame.mode)} · ${t("result.round", { round: frame.round })}`);
    const news = verdict(frame, winners);
    title.className = sizeFor(news, SHORT_TITLE);
    refillTitle(winners, () => [winners[0] && avatar(winners[0].color), h("span", "", news)]);
    crowd.update(groupsOf(frame));
    say(status, outlook(frame));
    say(line, queue(session));
    way.update();
  };
  return { element, update };
}

/**
 * @param {Frame} frame
 * @param {Result[]} winners
 */
function verdict({ results = [], series }, winners) {
  const names = [...new Set(winners.map(({ team, name }) => (team ? teamName(team) : name)))];
  if (results.length === 1) return t("result.game_over");
  if (names.length === 0) return results[1]?.place > 1 ? t("result.ended_early") : t("result.nobody");
  if (names.length === 1)
    return series ? t("tv.wins_round", { name: names[0] }) : t("result.winner", { name: names[0] });
  return t("result.tie", { names: listOf(names.slice(0, NAMED_WINNERS), names.length) });
}

/**
 * Those who have played, and after them those who have come since.
 * @param {Frame} frame
 * @returns {Group[]}
 */
function groupsOf(frame) {
  const { series, results = [], snakes, teams } = frame;
  const ofRound = results.map((result) => resultEntry(frame, result));
  // A team's points are in its heading, so its members show what they did for it in this round.
  const played = series?.standings && !teams ? withShares(series.standings) : ofRound;
  // Someone who left and came back has a new id, but the same name.
  const newcomers = snakes
    .filter((snake) => !played.some(({ key, name }) => key === snake.id || name === snake.name))
    .map(({ id, name, color, team }) => ({ key: id, name, color, team, place: 0, note: t("tv.newcomer") }));
  const members = [...played, ...newcomers].map((entry) => {
    const seat = snakeOf(frame, Number(entry.key));
    // The host may have moved someone since the round.
    return { ...entry, ...(seat && { team: seat.team, color: seat.color, ready: seat.ready && isAwaited(seat) }) };
  });
  if (!teams) return [{ members }];

  const headings = series?.teams?.map(seriesEntry) ?? teamsOfRound(frame);
  return headings.map((heading) => ({
    heading,
    members: members.filter(({ team }) => team === heading.team).map((member) => ({ ...member, place: undefined })),
  }));
}

/** @param {Standing[]} all best first */
function withShares(all) {
  return all.map((standing) => ({ ...seriesEntry(standing), share: standing.points / (all[0].points || 1) }));
}

/**
 * @param {Standing} standing a snake's or a team's
 * @returns {Entry & {team?: number}}
 */
export function seriesEntry(standing) {
  const { id = 0, color, team, place, points, gained, gone } = standing;
  const note = gone ? t("badge.left") : "";
  return { key: id, name: standingName(standing), color, team, place, gained, figure: String(points), note, out: gone };
}

/**
 * @param {Frame} frame
 * @param {Result} result
 * @returns {Entry & {team?: number}}
 */
function resultEntry({ goal, series, results = [] }, { id, name, color, team, place, wins, merit: own }) {
  const note = wins && !series ? `★${wins}` : "";
  const share = own / Math.max(1, ...results.map((other) => other.merit));
  return { key: id, name, color, team, place, note, figure: merit(own, goal?.unit), share };
}

/**
 * @param {Frame} frame
 * @returns {(Entry & {team: number})[]}
 */
function teamsOfRound(frame) {
  return teamsOf(frame).map(({ team, color, place, score }) => {
    return { key: team, team, name: teamName(team), color, place, figure: frame.goal?.unit ? "" : String(score) };
  });
}
