// The page around the table that play and replay share: score, rules, settings and narration.

import { setText } from "../../common/dom.js";
import { score } from "../engine/rules.js";
import { byId } from "./dialogs.js";
import { bindPreferences } from "./preferences.js";
import { Table } from "./table.js";
import { announce, say } from "./voice.js";
import { RULE_REMINDERS, describeChange, describeDeal } from "./words.js";

export class Frame {
  position = null;
  #hand = null;

  constructor(handlers) {
    this.table = new Table(byId("board"), handlers);
    bindPreferences(byId("preferences"), () => (byId("preferences-unsaved").hidden = false));
    // A clicked tool must not take the focus, or the next Space would press it and not the stock.
    for (const button of document.querySelectorAll(".game button:is(.tool, .icon-button)")) {
      button.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  /**
   * Draw a position of the hand that `hand` identifies. Returns "dealt" for a new hand, "moved"
   * for a change in the same one, and null when there is nothing new to see.
   */
  show(hand, position, rules) {
    const before = this.position;
    const fresh = hand !== this.#hand;
    if (!fresh && spell(before) === spell(position)) return null;
    this.#hand = hand;
    this.position = position;
    this.table.show(position, { fresh });
    setText(byId("score"), score(position));
    if (fresh) byId("reminder").textContent = RULE_REMINDERS[rules];
    say("");
    announce(() => (fresh ? describeDeal(position) : describeChange(before, position)));
    return fresh ? "dealt" : "moved";
  }
}

const spell = ({ columns, waste, stock }) => `${columns} ${waste} ${stock}`;
