// The deck's artwork. Ranks are drawn as strokes, so a card looks the same whatever fonts a phone has.

import { pgettext } from "../../common/i18n.js";

const SVG = "http://www.w3.org/2000/svg";

const INDEXES = {
  A: pgettext("court card letter", "A"),
  T: "10",
  J: pgettext("court card letter", "J"),
  Q: pgettext("court card letter", "Q"),
  K: pgettext("court card letter", "K"),
};

// Each in a box 20 wide and 28 high.
const STROKES = {
  1: "M4 6l8-6v28",
  2: "M1.5 7C2 2.5 5.5 0 10 0s8 3 8 7.5C18 15 4 20 1.5 28H19",
  3: "M2 0h15.5L9 11c6-.5 9.5 3 9.5 8.3 0 5.2-3.7 8.7-9 8.7-4 0-7-1.7-8.5-4.7",
  4: "M15 28V0L0 20h20.5",
  5: "M17 0H4.5L3 12.5C10 8 18.5 11 18.5 19c0 5.5-3.8 9-9 9-3.7 0-6.5-1.5-8-4",
  6: "M13 0 3 14.5M1.2 19.3a8.8 8.7 0 1 0 17.6 0 8.8 8.7 0 1 0-17.6 0",
  7: "M1 0h18L7 28",
  8: "M10 12.5a7.3 6.25 0 1 1 .01 0 8.7 7.75 0 1 1-.02 0",
  9: "M7 28l10-14.5M1.2 8.7a8.8 8.7 0 1 0 17.6 0 8.8 8.7 0 1 0-17.6 0",
  10: "M-1 4l5-4v28M14 9a8 9 0 0 1 16 0v10a8 9 0 0 1-16 0z",
  A: "M1 28 11 0l10 28M4.5 20h13",
  B: "M2 13h8.5a6.5 6.5 0 0 0 0-13H2v28h9.5a7.5 7.5 0 0 0 0-15h-1",
  C: "M20 4.5C18 1.5 15.5 0 12 0 5 0 1 6 1 14s4 14 11 14c3.5 0 6-1.5 8-4.5",
  D: "M2 0v28h6c8 0 13-5 13-14S16 0 8 0z",
  J: "M8 0h8v20c0 5-3 8-7.5 8C4.5 28 2 25.7 1 22",
  Q: "M0 14a11.5 14 0 1 0 23 0 11.5 14 0 1 0-23 0M13.5 19.5 25 30",
  K: "M2 0v28M19 0 2 17.5M9 11l11 17",
  R: "M2 28V0h9a7.5 7.5 0 0 1 0 15H2M11 15l9 13",
  S: "M18 4c-1.5-2.5-4.5-4-8-4C5 0 2 3 2 7c0 9 17 4.5 17 13.5 0 4.5-4 7.5-9 7.5-4 0-7.5-1.7-9-4.7",
  V: "M1 0l10 28L21 0",
};

// Each about 20 across, centred on the origin.
const SUITS = {
  C: "M-3.9-2.4a4.9 4.9 0 1 1 7.8 0A4.9 4.9 0 1 1 1 4.6Q1.3 8 3.8 10h-7.6Q-1.3 8-1 4.6a4.9 4.9 0 1 1-2.9-7z",
  D: "M0-10.5Q3.7-4.7 8.5 0 3.7 4.7 0 10.5-3.7 4.7-8.5 0-3.7-4.7 0-10.5z",
  H: "M0 10C-3 5.5-9.7 1.5-9.7-4.2c0-6.3 8-7.3 9.7-1.3 1.7-6 9.7-5 9.7 1.3C9.7 1.5 3 5.5 0 10z",
  S: "M0-10.5C3-6 9.3-2.8 9.3 2.2c0 4.8-6 6-8.4 2.3Q1.2 8 3.7 10h-7.4Q-1.2 8-.9 4.5C-3.3 8.2-9.3 7-9.3 2.2-9.3-2.8-3-6 0-10.5z",
};

// The heights of the pips down both sides, then of those down the middle.
const PIPS = {
  2: [[], [68, 116]],
  3: [[], [64, 92, 120]],
  4: [[68, 116], []],
  5: [[66, 118], [92]],
  6: [[64, 92, 120], []],
  7: [[64, 92, 120], [78]],
  8: [
    [64, 92, 120],
    [78, 106],
  ],
  9: [[60, 81, 103, 124], [92]],
  T: [
    [60, 81, 103, 124],
    [70, 114],
  ],
};

// Layers of [paint, path], back to front. The Jack is a caddie, in a flat cap.
const PANEL = ["wash", "M13 50h74q4 0 4 4v74q0 4-4 4H13q-4 0-4-4V54q0-4 4-4z"];
const ROBE = ["suit", "M19 132c1-15 12-22 31-22s30 7 31 22z"];
const HEAD = ["skin", "M36 78h28v15c0 9-6 15-14 15s-14-6-14-15z"];
const EYES = ["line", "M44 89v1.5M56 89v1.5"];
const FIGURES = {
  J: [
    ROBE,
    ["paper", "M38 109l12 4 12-4 3 3-8 9-7-7-7 7-8-9z"],
    ["gold", "M50 119l5 6.5-5 6.5-5-6.5zM33 78h34v11l-4 5H37l-4-5z"],
    HEAD,
    ["suit", "M31 80c-4-11 7-17 20-17 12 0 18 5 18 12l9 5q1 3-4 3H35q-3 0-4-3z"],
    ["gold", "M45 60a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M30.5 76H70l3 3H31z"],
    EYES,
    ["line", "M45 99q5 3.5 10-1"],
  ],
  Q: [
    ["hair", "M50 70c-16 0-20 10-20 22 0 8-5 12-5 18 0 9 50 9 50 0 0-6-5-10-5-18 0-12-4-22-20-22z"],
    ROBE,
    ["skin", "M45 104h10v6l7 2q-3 10-12 10t-12-10l7-2z"],
    HEAD,
    ["hair", "M34 90V75h32v15q-12-2-16-11-4 9-16 11z"],
    ["gold", "M35 76l-4-14 11 6 8-13 8 13 11-6-4 14q-15-4-30 0zM50 119l4 5-4 5-4-5z"],
    ["line", "M42 92q2 2 4 0M54 92q2 2 4 0"],
    ["suit", "M45.5 99.5q4.5-1.5 9 0-4.5 6-9 0z"],
  ],
  K: [
    ROBE,
    ["gold", "M29 115l7-3.5 9 20.5h-9zM71 115l-7-3.5-9 20.5h9z"],
    ["paper", "M32 78h36l2 20c0 12-12 20-20 27-8-7-20-15-20-27z"],
    ["skin", "M37 78h26v13q0 5-4 7l-9-3-9 3q-4-2-4-7z"],
    ["gold", "M32 80l-4-22 10 9 4-9 4 7 4-11 4 11 4-7 4 9 10-9-4 22z"],
    ["suit", "M50 69l3.5 4.5L50 78l-3.5-4.5z"],
    EYES,
    ["line", "M40 102q7 1 10-4 3 5 10 4"],
  ],
};

/** A card's face. The index fills the top third, which is all that a covered card shows. */
export function face([rank, suit]) {
  return shape("svg", { viewBox: "0 0 100 140", class: `face suit-${suit}` }, [
    index(INDEXES[rank] ?? rank),
    shape("g", { class: "index-pip" }, [pip(suit, 76, 25, 1.5)]),
    shape("g", { class: "body" }, body(rank, suit)),
  ]);
}

/** A suit's sign by itself. */
export function sign(suit) {
  return shape("svg", { viewBox: "-11 -11 22 22" }, [pip(suit, 0, 0, 1)]);
}

// A letter that has no strokes here is set in the device's own type, and two are squeezed to fit.
function index(letters) {
  if (Object.hasOwn(STROKES, letters)) return shape("path", { class: "rank", d: STROKES[letters] });
  const squeezed = letters.length > 1 && { textLength: 36, lengthAdjust: "spacingAndGlyphs" };
  return shape("text", { class: "rank", x: -2, y: 29, ...squeezed }, [letters]);
}

function body(rank, suit) {
  if (rank in FIGURES) {
    return [PANEL, ...FIGURES[rank]].map(([paint, d]) => shape("path", { class: paint, d }));
  }
  if (rank === "A") {
    return [shape("circle", { class: "ring", cx: 50, cy: 92, r: 37 }), pip(suit, 50, 92, 2.4)];
  }
  const [sides, middle] = PIPS[rank];
  const size = sides.length > 3 ? 0.92 : 1.1;
  const pips = [
    ...sides.flatMap((y) => [pip(suit, 26, y, size), pip(suit, 74, y, size)]),
    ...middle.map((y) => pip(suit, 50, y, size)),
  ];
  // Ten pips are a smudge on a small card, so the stylesheet shows one of these two.
  return [
    shape("g", { class: "pips" }, pips),
    shape("g", { class: "one-pip" }, [pip(suit, 50, 93, 2.9)]),
  ];
}

function pip(suit, x, y, size) {
  return shape("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${size})` });
}

function shape(tag, attributes, children = []) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
