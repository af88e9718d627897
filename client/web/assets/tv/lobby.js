// Before the first round: the way in, the game to come, and who has joined.

/** @import { Session } from "../net/session.js" */
/** @import { Frame, Snake } from "../protocol/frame.js" */
/** @import { Group } from "./crowd.js" */
/** @import { View } from "./director.js" */
/** @import { Entry } from "./table.js" */
import { legend } from "../board/legend.js";
import { titlePicture } from "../board/pictures.js";
import { h, refiller, say } from "../dom.js";
import { goalLine } from "../text/goal.js";
import { teamName } from "../text/night.js";
import { named, t } from "../text/text.js";
import { Crowd } from "./crowd.js";
import { invitation } from "./invitation.js";
import { isAwaited, outlook, queue } from "./words.js";

/** So many leave room for the game's name below them. */
const FEW = 2;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function lobby(session, signal) {
  const way = invitation(session, "large");
  const crowd = new Crowd();
  const [title, goal, status, line] = [h("h1"), h("p"), h("p", "outlook"), h("p", "line")];
  const empty = h("div", "empty", titlePicture(t("about.title"), signal), h("p", "", t("tv.full_screen")));
  const reminder = h("div", "reminder");
  const refillReminder = refiller(reminder);
  const header = h("header", "", title, goal, reminder);
  const element = h("section", "lobby", way.element, header, empty, crowd.element, h("footer", "", status, line));

  const update = () => {
    const { frame } = session;
    const vacant = !frame.snakes.some(isAwaited);
    say(title, vacant ? t("lobby.pending") : gameTitle(frame));
    say(goal, frame.pending ? t("lobby.pending_note") : goalLine(frame.goal, frame.teams));
    refillReminder([frame.pending, frame.goal?.bonuses], () => [!frame.pending && legend(frame.goal)]);
    crowd.element.hidden = vacant;
    empty.hidden = !vacant && frame.snakes.length > FEW;
    crowd.update(groupsOf(frame));
    say(status, vacant ? "" : outlook(frame));
    say(line, queue(session));
    way.update();
  };
  return { element, update };
}

/** @param {Frame} frame */
function gameTitle({ mode, mix, series, teams }) {
  const parts = [
    mix ? t("series.mixed") : named("mode", mode),
    series && t("series.rounds_count", { count: series.rounds }),
    teams && t("team.count", { count: teams }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Frame} frame
 * @returns {Group[]}
 */
function groupsOf({ snakes, teams, host }) {
  /** @type {(snake: Snake) => Entry} */
  const entryOf = (snake) => {
    const { id, name, color, bot, away, ready } = snake;
    const note = away ? t("badge.away") : bot ? t("badge.bot") : id === host ? t("badge.host") : "";
    return { key: id, name, color, note, out: away, ready: ready && isAwaited(snake) };
  };
  if (!teams) return [{ members: snakes.map(entryOf) }];
  return Array.from({ length: teams }, (_, color) => {
    const members = snakes.filter(({ team }) => team === color + 1).map(entryOf);
    return { heading: { key: color, name: teamName(color + 1), color }, members };
  });
}
