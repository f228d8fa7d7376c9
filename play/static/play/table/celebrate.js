import { el } from "../../common/dom.js";
import { sign } from "./art.js";
import { prefers } from "./preferences.js";

const STEPS = 12;
// The ball in table.css drops into the cup at this moment.
const HOLED_MS = 900;

/** A fountain of suits out of the cup, which is `origin` on the board. */
export function celebrate(board, origin, reach) {
  const holed = () => board.classList.contains("cleared") && fountain(board, origin, reach, 44);
  setTimeout(holed, HOLED_MS);
}

/** Throw `count` suits up from `origin`, to fall within `reach` of it. */
export function fountain(board, origin, reach, count) {
  if (prefers("motion")) return;
  const pieces = Array.from({ length: count }, (_, i) =>
    el("div", { class: `confetti tint-${i % 3}` }, sign("CDHS"[i % 4])),
  );
  const spray = board.appendChild(el("div", { class: "fountain", "aria-hidden": "true" }, pieces));
  const flights = pieces.map((piece) =>
    piece.animate(arc(origin, reach), { duration: between(1300, 2100), delay: between(0, 350) }),
  );
  Promise.allSettled(flights.map(({ finished }) => finished)).then(() => spray.remove());
}

function arc({ x, y }, reach) {
  const [drift, lift, spin] = [
    between(-1, 1) * reach,
    between(0.5, 1.1) * Math.min(y, reach) * 5,
    between(-540, 540),
  ];
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    return {
      translate: `${x + drift * t}px ${y - lift * t * (0.8 - t)}px`,
      rotate: `${spin * t}deg`,
      opacity: Math.min(1, 4 * (1 - t)),
    };
  });
}

const between = (low, high) => low + Math.random() * (high - low);
