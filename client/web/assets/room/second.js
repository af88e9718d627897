// A second player on the same keyboard. They have a connection of their own, and so a lead of their own.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Station } from "./station.js" */
import { paintSeat } from "../board/looks.js";
import { passingDialog } from "../dialog.js";
import { button, field, h, iconButton, limited, notify } from "../dom.js";
import { ROOT } from "../navigation.js";
import { LEFT, Session } from "../net/session.js";
import { MAX_NAME_LENGTH, nickname } from "../screens/page.js";
import { remember, setting, token } from "../settings.js";
import { explain, t } from "../text/text.js";
import { isHost, perform } from "./actions.js";

/** @param {Station} station */
export function openSecond(station) {
  const dialog = passingDialog(t("second.title"));
  const close = () => dialog.close();
  const head = h("header", "", h("h2", "", t("second.title")), iconButton("close", t("common.close"), close));
  dialog.open(head, station.second ? players(station, close) : nameForm(station, close));
  dialog.element.querySelector("input")?.focus();
}

/**
 * @param {Station} station
 * @param {() => void} done
 */
function nameForm(station, done) {
  const value = setting("secondName") || nickname();
  const name = limited(h("input", { name: "second", value, required: true, spellcheck: false }), MAX_NAME_LENGTH);
  name.onfocus = () => name.select();
  const join = h("button", "primary", t("rooms.join"));
  const form = h("form", "inline", field(t("second.name"), name), join);
  form.onsubmit = async (event) => {
    event.preventDefault();
    remember("secondName", name.value.trim());
    join.disabled = true;
    if (station.secondSeat || (await seatSecond(station, { name: name.value.trim() }))) done();
    join.disabled = false;
  };
  return h("div", "host", h("p", "note", t("second.note")), form);
}

/**
 * @param {Station} station
 * @param {() => void} done
 */
function players(station, done) {
  const lines = station.sessions.map((session, i) => {
    const { name = "", color = 0 } = session.own ?? {};
    const leave = button(t("game.leave"), () => {
      done();
      session.leave();
    });
    leave.ariaLabel = `${t("game.leave")}: ${name}`;
    const who = h("span", "who", h("bdi", "", name), h("small", "", i === 0 ? t("keys.arrows") : "WASD"));
    return h("li", "", paintSeat(h("span", "place"), session.frame, color), who, leave);
  });
  return h("div", "people", h("ul", "", ...lines));
}

/**
 * Reports whether they got a seat, and says why if not.
 * @param {Station} station
 * @param {NonNullable<Plan["second"]>} seat
 * @returns {Promise<boolean>}
 */
export async function seatSecond(station, { name, resume }) {
  const { first, signal } = station;
  if (signal.aborted) return false;
  station.secondSeat = { name, resume };
  const session = new Session(ROOT, first.joined.room, { name, token: tokenOf(name), resume, intent: "existing" });
  const refusal = await session.entered();
  if (signal.aborted) {
    session.close();
    return false;
  }
  if (refusal?.code === "unknown_resume") return seatSecond(station, { name });

  /** @param {Refusal} reason */
  const part = (reason) => {
    // The usual advice, to watch or to pick another room, is nothing that half of a keyboard could follow.
    const words = reason.code === "room_full" ? t("second.no_seat") : explain(reason);
    if (reason.code !== LEFT) notify(t("second.out", { name, reason: words }));
    station.second = station.secondSeat = undefined;
    station.changed();
  };
  if (refusal) {
    part(refusal);
    return false;
  }
  let handingOver = false;
  const follow = async () => {
    station.secondSeat = { name, resume: session.joined.resume };
    station.changed();
    // The host's controls on this page are the first player's.
    if (handingOver || !isHost(session) || !first.connected) return;
    handingOver = true;
    await perform(session, { type: "promote", id: first.joined.you });
    handingOver = false;
  };
  session.on("change", follow, { signal });
  session.on("ended", part, { signal });
  station.second = session;
  if (first.own?.ready) perform(session, { type: "ready" });
  follow();
  return true;
}

/**
 * The same name on the same keyboard is the same person next week, and never the first player. The token needs no
 * digest, which a page on plain HTTP could not ask for, since it goes only where the first player's does.
 * @param {string} name
 */
function tokenOf(name) {
  const bytes = new TextEncoder().encode(name);
  return `${token()}-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
