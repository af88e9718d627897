// Everyone in a room, with or without a seat. For the host it is also where the room is managed.

/** @import { Child } from "../dom.js" */
/** @import { Person } from "../net/link.js" */
/** @import { Session } from "../net/session.js" */
/** @import { HostControls } from "./host.js" */
import { ask, Dialog } from "../dialog.js";
import { button, h, iconButton, refiller, say } from "../dom.js";
import { t } from "../text/text.js";
import { isHost, part, perform } from "./actions.js";

export class People {
  dialog = new Dialog(t("people.title"));
  #session;
  #heading = h("h2");
  #lists = h("div", "people");
  #refill = refiller(this.#lists);
  #setup = h("div");
  /** @type {HostControls | undefined} */
  #controls;
  #addControls = part(
    () => import("./host.js"),
    ({ HostControls }) => {
      this.#controls = new HostControls(this.#session, false);
      this.#setup.append(this.#controls.element);
    },
  );

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get title() {
    return isHost(this.#session) ? t("host.manage") : t("people.title");
  }

  open() {
    const close = iconButton("close", t("common.close"), () => this.dialog.close());
    this.#fill();
    this.dialog.open(h("header", "", this.#heading, close), this.#lists, this.#setup);
  }

  update() {
    if (this.dialog.isOpen) this.#fill();
  }

  #fill() {
    const { frame, joined, audience } = this.#session;
    const { watching, watchers = [], banned = [] } = audience;
    const players = frame.snakes
      .filter(({ bot, program }) => !bot || program)
      .map(({ id, name, bot, away }) => ({ id, name, bot, away }));
    const unlisted = watching - watchers.length;
    say(this.#heading, this.title);
    if (isHost(this.#session)) this.#addControls();
    this.#controls?.update();
    this.#refill([players, audience, frame.host, joined.you], () => [
      group(
        t("rooms.players"),
        players.map((player) => this.#player(player)),
      ),
      group(t("people.watchers"), [
        ...watchers.map((watcher) =>
          line(
            watcher,
            [
              watcher.id === joined.watcher && t("badge.you"),
              audience.line?.includes(watcher.id) && t("badge.in_line"),
            ],
            this.#kick(watcher),
          ),
        ),
        ...(unlisted > 0 ? [h("li", "note", t("lobby.and_more", { count: unlisted }))] : []),
      ]),
      isHost(this.#session) &&
        group(
          t("people.banned"),
          banned.map((person) => this.#banned(person)),
        ),
    ]);
  }

  /** @param {Person & {bot?: boolean, away?: boolean}} player */
  #player(player) {
    const session = this.#session;
    const { id, name, bot, away } = player;
    const own = id === session.joined.you;
    const badges = [
      own && t("badge.you"),
      id === session.frame.host && t("badge.host"),
      bot && t("badge.bot"),
      away && t("badge.away"),
    ];
    const promote = () =>
      ask(t("host.confirm_promote", { name }), t("host.promote"), () => perform(session, { type: "promote", id }));
    return line(
      player,
      badges,
      !own && !bot && isHost(session) && action(t("host.promote"), player, promote),
      !own && this.#kick(player),
    );
  }

  /** @param {Person} person */
  #banned(person) {
    const unban = () => perform(this.#session, { type: "unban", id: person.id });
    return line(person, [], action(t("host.unban"), person, unban));
  }

  /** @param {Person} person */
  #kick(person) {
    const { id, name } = person;
    const kick = () =>
      ask(t("host.confirm_kick", { name }), t("host.kick"), () => perform(this.#session, { type: "kick", id }));
    return isHost(this.#session) && action(t("host.kick"), person, kick);
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} lines
 */
function group(title, lines) {
  return lines.length > 0 && h("section", "", h("h3", "note", title), h("ul", "", ...lines));
}

/**
 * @param {Person} person
 * @param {(string | false | undefined)[]} badges
 * @param {...Child} actions
 */
function line({ name }, badges, ...actions) {
  const who = h("span", "who", h("bdi", "", name), h("small", "", badges.filter(Boolean).join(" · ")));
  return h("li", "", who, ...actions);
}

/**
 * @param {string} label
 * @param {Person} person
 * @param {() => void} act
 */
function action(label, { name }, act) {
  return Object.assign(button(label, act), { ariaLabel: `${label}: ${name}` });
}
