// A card is its spelling, rank then suit: "TH" is the ten of hearts.

export const RANKS = "A23456789TJQK";
export const ACE = 1;
export const KING = 13;

const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const rank = (card) => RANKS.indexOf(card[0]) + 1;

export const rankName = (card) => RANK_NAMES[card[0]] ?? card[0];

/** "7 of spades" */
export const cardName = (card) => `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;

/** The rank as it stands in a sentence: "a 4", "an Ace". */
export const spoken = (card) => `${"A8".includes(card[0]) ? "an" : "a"} ${rankName(card)}`;
