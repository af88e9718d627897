// Four buttons that steer, for those who would rather tap than swipe.

/** @import { Dir } from "../protocol/frame.js" */
import { h, iconButton } from "../dom.js";
import { remember, setting } from "../settings.js";
import { t } from "../text/text.js";

export class SteeringButtons {
  /** Shows or hides the buttons. It belongs in the header. */
  toggle = iconButton("arrows touch", t("browser.steering_buttons"), () => {
    remember("buttons", setting("buttons") ? "" : "yes");
    this.#show();
  });

  /** @param {(heading: Dir) => void} steer */
  constructor(steer) {
    this.element = h("div", "pad", ...arrows(steer));
    // A thumb that slips on a button is not swiping.
    this.element.onpointerdown = (event) => event.stopPropagation();
    this.#show();
  }

  #show() {
    this.element.hidden = setting("buttons") === "";
    this.toggle.ariaPressed = String(!this.element.hidden);
  }
}

/** @param {(heading: Dir) => void} steer */
export function arrows(steer) {
  /** @type {(heading: Dir, label: string) => HTMLElement} */
  const arrow = (heading, label) =>
    h("button", {
      type: "button",
      className: `icon ${heading}`,
      ariaLabel: label,
      // A click comes only when the finger lifts, which is a cell too late. One without a pointer has no detail.
      onpointerdown: () => steer(heading),
      onclick: ({ detail }) => detail === 0 && steer(heading),
    });
  return [
    arrow("up", t("keys.up")),
    arrow("left", t("keys.left")),
    arrow("right", t("keys.right")),
    arrow("down", t("keys.down")),
  ];
}
