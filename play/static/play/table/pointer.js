// Taps and drags. Each finger is followed by itself, because browsers send no click for a touch
// that overlaps another or slides a little, and both happen in a fast run.

const DRAG_FROM_PX = 8;
const SLOPPY_TAP_PX = 28;
const CLICK_FOLLOWS_MS = 700;
// A card let go this much of the way to the waste was meant for it.
const FAR_ENOUGH = 0.45;

/** Report `play(column)`, `draw()` and `drag(column, offset or null)` for gestures on `spots`. */
export function watchPointer(spots, { play, draw, drag }) {
  const presses = new Map();
  let releasedAt = -Infinity;

  const targetOf = (event) => event.target.closest(".spot-column, .spot-stock");
  const columnOf = (target) => Number(target.dataset.column ?? 0);
  const activate = (column) => (column ? play(column) : draw());

  spots.node.addEventListener("pointerdown", (event) => {
    const target = targetOf(event);
    if (!target || event.button !== 0) return;
    presses.set(event.pointerId, { column: columnOf(target), from: point(event), farthest: 0 });
  });

  addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    const to = point(event);
    press.farthest = Math.max(press.farthest, distance(press.from, to));
    if (press.column && press.farthest > DRAG_FROM_PX) {
      drag(press.column, { x: to.x - press.from.x, y: to.y - press.from.y });
    }
  });

  function release(event) {
    const press = presses.get(event.pointerId);
    if (!presses.delete(event.pointerId)) return;
    releasedAt = event.timeStamp;
    if (press.column && press.farthest > DRAG_FROM_PX) drag(press.column, null);
    if (event.type === "pointerup" && isMeant(press, point(event))) activate(press.column);
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  function isMeant({ column, from, farthest }, to) {
    if (farthest <= SLOPPY_TAP_PX) return true;
    if (!column && within(spots.stock.getBoundingClientRect(), to)) return true;
    const box = spots.waste.getBoundingClientRect();
    const waste = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return within(box, to) || distance(to, waste) < distance(from, waste) * (1 - FAR_ENOUGH);
  }

  // The tap is dealt with: the browser need not act it out again as a mouse, or zoom on two.
  spots.node.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  // Keyboards and screen readers click without a pointer.
  addEventListener("keydown", () => (releasedAt = -Infinity), { capture: true });
  spots.node.addEventListener("click", (event) => {
    const target = targetOf(event);
    if (target && event.timeStamp - releasedAt > CLICK_FOLLOWS_MS) activate(columnOf(target));
  });
}

const point = (event) => ({ x: event.clientX, y: event.clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const within = (box, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
