// The buttons that send a reaction, and the bubbles in which one arrives.

import { el } from "../common/dom.js";
import { gettext, isolate, pgettext } from "../common/i18n.js";

const SHOWN_MS = 3500;
const MOST_SHOWN = 3;
const REACTIONS = {
  clap: pgettext("reaction", "Well played"),
  fire: pgettext("reaction", "On fire"),
  wow: pgettext("reaction", "Wow"),
  ouch: pgettext("reaction", "Ouch"),
  laugh: pgettext("reaction", "Ha ha"),
};

const picture = (name) => el("img", { loading: "lazy", src: new URL(`${name}.svg`, import.meta.url), alt: "" });

const bubbles = el("div", { class: "bubbles", role: "log" });
document.querySelector("main").append(bubbles);

export function reactionBar(react) {
  const buttons = Object.entries(REACTIONS).map(([name, label]) => {
    const button = el("button", { type: "button", "aria-label": label, title: label });
    button.append(picture(name));
    button.addEventListener("click", () => react(name));
    // At the table, the next Space must still turn the stock.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    return button;
  });
  return el("div", { class: "reactions", role: "group", "aria-label": gettext("React") }, buttons);
}

export function showReaction({ player, react }) {
  const reaction = REACTIONS[react];
  const text = gettext("%(name)s: %(reaction)s", { name: isolate(player.name), reaction });
  const bubble = el("p", {}, picture(react), el("span", {}, text));
  bubbles.append(bubble);
  if (bubbles.childElementCount > MOST_SHOWN) bubbles.firstElementChild.remove();
  setTimeout(() => bubble.remove(), SHOWN_MS);
}
