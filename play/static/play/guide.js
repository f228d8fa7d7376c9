// The deal on "How to play": a real table that says what each tap did.

import { rankName } from "./engine/cards.js";
import { Hand } from "./engine/hand.js";
import { longestRun } from "./engine/hint.js";
import { Refusal } from "./engine/rules.js";
import { Table } from "./table/table.js";
import { describeResult } from "./table/words.js";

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
  if (over) says.textContent = `${describeResult(position).text} That scores ${hand.score}.`;
  else if (next)
    says.textContent = `The ${rankName(next.card)} goes on the ${rankName(position.waste)}. Tap it.`;
  else says.textContent = "Nothing fits. Tap the stock.";
}
