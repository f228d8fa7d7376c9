// A card is its spelling, rank then suit: "TH" is the ten of hearts.

import { gettext, pgettext } from "../../common/i18n.js";

export const RANKS = "A23456789TJQK";
export const ACE = 1;
export const KING = 13;

const RANK_NAMES = {
  A: pgettext("rank", "Ace"),
  T: "10",
  J: pgettext("rank", "Jack"),
  Q: pgettext("rank", "Queen"),
  K: pgettext("rank", "King"),
};
const IN_A_SENTENCE = {
  A: gettext("an Ace"),
  2: gettext("a 2"),
  3: gettext("a 3"),
  4: gettext("a 4"),
  5: gettext("a 5"),
  6: gettext("a 6"),
  7: gettext("a 7"),
  8: gettext("an 8"),
  9: gettext("a 9"),
  T: gettext("a 10"),
  J: gettext("a Jack"),
  Q: gettext("a Queen"),
  K: gettext("a King"),
};
const OF_SUIT = {
  C: (rank) => gettext("%(rank)s of clubs", { rank }),
  D: (rank) => gettext("%(rank)s of diamonds", { rank }),
  H: (rank) => gettext("%(rank)s of hearts", { rank }),
  S: (rank) => gettext("%(rank)s of spades", { rank }),
};

export const rank = (card) => RANKS.indexOf(card[0]) + 1;

export const rankName = (card) => RANK_NAMES[card[0]] ?? card[0];

/** "7 of spades" */
export const cardName = (card) => OF_SUIT[card[1]](rankName(card));

/** The rank as it stands in a sentence: "a 4", "an Ace". */
export const spoken = (card) => IN_A_SENTENCE[card[0]];
