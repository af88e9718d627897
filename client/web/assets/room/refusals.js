// The page for someone who was not let in, or was put out. It offers only what can work.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Plan } from "./plan.js" */
import { button, h } from "../dom.js";
import { go } from "../navigation.js";
import { failure, nameField } from "../screens/page.js";
import { looksPrivate, t } from "../text/text.js";
import { play, visit } from "./plan.js";

/** After these the seat is gone, but a new one can be had. */
const REJOINABLE = ["lost", "replaced", "unknown_resume", "too_many_messages", "message_too_big"];
/** After these there is no save to go on with. */
const NO_WAY_BACK = ["forgotten", "banned"];

/**
 * @param {Refusal} reason
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
export function turnedAway(reason, plan, signal) {
  const { room = "" } = plan;
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const remedy = (label, act) => button(label, act, { className: "primary" });
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const offer = (label, act) => failure(reason, signal, remedy(label, act));
  if (reason.code === "blocked_name") return anotherName(reason, plan, signal);
  // The server saves a solo game whose player is gone.
  if (plan.solo && room && !NO_WAY_BACK.includes(reason.code)) return offer(t("menu.continue"), () => go("#continue"));
  switch (reason.code) {
    case "room_full":
      return offer(t("rooms.watch"), () => play(visit(room, true), true));
    case "room_exists":
      return offer(t("rooms.join"), () => play(visit(room), true));
    case "unknown_room": {
      if (looksPrivate(room)) return failure(t("rooms.expired"), signal);
      const make = remedy(t("rooms.make_it"), () => go("#new", { state: { room }, replace: true }));
      return failure(`${t("rooms.missing", { room })} ${t("rooms.name_advice")}`, signal, make);
    }
    case "blocked_room":
    case "bad_option":
      return offer(t("common.back"), () => history.back());
    case "unsupported_version":
      return offer(t("common.try_again"), () => location.reload());
    default:
      if (!reason.temporary && !REJOINABLE.includes(reason.code)) return failure(reason, signal);
      return offer(t("common.try_again"), () => play(plan, true));
  }
}

/**
 * @param {Refusal} reason
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
function anotherName(reason, plan, signal) {
  const field = nameField();
  field.control?.setAttribute("autofocus", "");
  const form = h("form", "start", field, h("button", "primary", t("common.try_again")));
  form.onsubmit = (event) => {
    event.preventDefault();
    play(plan, true);
  };
  return failure(reason, signal, form);
}
