// The deal on "How to play": a real table that says what each tap did.

import { gettext } from "../common/i18n.js";
import { spoken } from "./engine/cards.js";
import { Hand } from "./engine/hand.js";
import { longestRun } from "./engine/hint.js";
import { Refusal, capitalised } from "./engine/rules.js";
import { Table } from "./table/table.js";
import { describeResult, sentences } from "./table/words.js";

const says = document.getElementById("example-says");
const table = new Table(document.getElementById("example"), {
  play: (column) => move(String(column)),
  draw: () => move("d"),
});
let hand = Hand.deal("5", "wrap");
show(true);

function move(action) {
  try {
    hand = hand.after(action);
    show(false);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    says.textContent = error.message;
    if (action !== "d") table.shake(Number(action));
  }
}

function show(fresh) {
  const { position, rules, over } = hand;
  const [next] = longestRun(position, rules);
  table.show(position, { fresh });
  table.hint({ cards: next ? [next.card] : [], stock: !next && !over });
  says.textContent = advice(position, next);
}

function advice(position, next) {
  if (hand.over) {
    const scores = gettext("That scores %(score)s.", { score: hand.score });
    return sentences(describeResult(position).text, scores);
  }
  if (!next) return gettext("Nothing fits. Tap the stock.");
  const ranks = { card: spoken(next.card), waste: spoken(position.waste) };
  return capitalised(gettext("%(card)s goes on %(waste)s. Tap it.", ranks));
}
