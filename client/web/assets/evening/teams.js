// Who is in which team. The host picks a person, and then the team to move them to.

/** @import { Frame, Snake } from "../protocol/frame.js" */
/** @import { Station } from "../room/station.js" */
import { paintSeat } from "../board/looks.js";
import { button, h, refiller, say } from "../dom.js";
import { isHost, perform } from "../room/actions.js";
import { teamName } from "../text/night.js";
import { t } from "../text/text.js";

export class TeamSheet {
  #station;
  #title = h("summary");
  #columns = h("div", "teams");
  #refill = refiller(this.#columns);
  #tools;
  /** The id of the person whom the host has picked. */
  #picked = 0;
  #phase = "";

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
    const deal = button(t("team.deal"), () => perform(station.first, { type: "team" }));
    this.#tools = h("div", "actions", h("p", "note", t("team.pick_note")), deal);
    this.element = h("details", "", this.#title, this.#columns, this.#tools);
  }

  update() {
    const { first, ids } = this.#station;
    const { frame } = first;
    const { teams = 0, snakes, phase } = frame;
    const hosts = isHost(first);
    this.element.hidden = teams === 0;
    // After a round, its result comes first.
    if (phase !== this.#phase) this.element.open = phase === "lobby";
    this.#phase = phase;
    this.#tools.hidden = !hosts;
    say(this.#title, hosts ? t("team.arrange") : t("team.title"));

    const focused = this.#buttons.find((each) => each.matches(":focus"))?.value;
    const seats = snakes.map(({ id, name, team, ready, away }) => [id, name, team, ready, away]);
    this.#refill([teams, seats, hosts, ids, this.#picked], () =>
      Array.from({ length: teams }, (_, i) => this.#column(frame, i + 1, hosts)),
    );
    if (focused) this.#focus(focused);
  }

  /**
   * @param {Frame} frame
   * @param {number} team
   * @param {boolean} hosts
   */
  #column(frame, team, hosts) {
    const members = frame.snakes.filter((snake) => snake.team === team);
    const picked = hosts && frame.snakes.find(({ id }) => id === this.#picked);
    const head = h("h3", "", teamName(team), h("span", "", String(members.length)));
    const list = h("ul", "", ...members.map((member) => h("li", "", this.#member(member, hosts))));
    const column = h("section", "", head, list, picked && picked.team !== team && this.#moveButton(picked, team));
    return paintSeat(column, frame, team - 1);
  }

  /**
   * @param {Snake} snake
   * @param {boolean} hosts
   */
  #member({ id, name, bot, program, ready, away }, hosts) {
    const own = this.#station.ids.includes(id);
    const badges = [own && t("badge.you"), bot && t("badge.bot"), away && t("badge.away"), ready && !bot && "✓"];
    const marks = badges.filter(Boolean).join(" ");
    const words = [h("bdi", "", name), " ", h("small", "", marks)];
    const className = own ? "who own" : "who";
    // The server's bots go where they are needed.
    if (!hosts || (bot && !program)) return h("span", className, ...words);
    const onclick = () => {
      this.#picked = this.#picked === id ? 0 : id;
      this.update();
    };
    const ariaPressed = String(this.#picked === id);
    const ariaLabel = `${t("team.move")}: ${name} ${marks}`.trimEnd();
    return h("button", { type: "button", className, value: String(id), ariaLabel, ariaPressed, onclick }, ...words);
  }

  /**
   * @param {Snake} snake
   * @param {number} team
   */
  #moveButton({ id }, team) {
    const move = button(t("team.move_here"), () => {
      perform(this.#station.first, { type: "team", id, team });
      this.#picked = 0;
      this.update();
      this.#focus(String(id));
    });
    const ariaLabel = `${t("team.move_here")}: ${teamName(team)}`;
    return Object.assign(move, { className: "primary", value: `to ${team}`, ariaLabel });
  }

  get #buttons() {
    return [...this.#columns.querySelectorAll("button")];
  }

  /** @param {string} wanted a button's value, which outlasts the button when the columns are filled anew */
  #focus(wanted) {
    this.#buttons.find(({ value }) => value === wanted)?.focus({ preventScroll: true });
  }
}
