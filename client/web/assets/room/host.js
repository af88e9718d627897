// What only a room's host can change.

/** @import { Session } from "../net/session.js" */
import { field, fill, h, select, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { named, speeds, t } from "../text/text.js";

/** @param {Session} session */
export function lockToggle(session) {
  const box = h("input", { name: "lock" });
  box.onchange = () => session.send({ type: "lock", locked: box.checked });
  const update = () => {
    box.checked = session.frame.locked ?? false;
  };
  update();
  return { element: toggle(t("host.lock"), box), update };
}

/**
 * The controls show what the room has, so a change that is refused springs back.
 * @param {Session} session
 * @param {boolean} lockable
 * @param {AbortSignal} signal
 */
export function hostControls(session, lockable, signal) {
  const mode = select([], "", (mode) => session.send({ type: "setup", mode }));
  const speed = select(speeds(), "", (speed) => session.send({ type: "setup", speed }));
  const lock = lockToggle(session);
  const element = h(
    "div",
    "fields host",
    field(t("setup.mode"), mode),
    field(t("setup.speed"), speed),
    lockable && lock.element,
  );
  let shown = "";
  const restore = () => {
    mode.value = session.frame.mode;
    speed.value = session.frame.speed;
    lock.update();
  };
  /** @param {string[]} names */
  const offer = (names) => {
    fill(mode, ...names.map((value) => h("option", { value }, named("mode", value))));
    restore();
  };
  get("info").then(
    ({ modes }) => offer(modes.map(({ name }) => name)),
    () => offer([session.frame.mode]),
  );
  session.on("refused", restore, { signal });
  return {
    element,
    update() {
      const { frame, joined } = session;
      element.hidden = frame.host !== joined.you;
      // Only on a change: a timing message must not disturb a list that is open.
      const setup = `${frame.mode} ${frame.speed} ${frame.locked}`;
      if (setup !== shown) restore();
      shown = setup;
    },
  };
}
