// A table to play at: the frame, with its tools, keys, hint and result. Online play and practice
// each drive one. They decide what an action does; this decides how it is asked for and shown.

import { gettext, ngettext } from "../../common/i18n.js";
import { scorecard } from "../../common/scorecard.js";
import { rankName } from "../engine/cards.js";
import { longestRun } from "../engine/hint.js";
import { Refusal, cardsLeft, isOver } from "../engine/rules.js";
import { ask, byId, openDialog } from "./dialogs.js";
import { Frame } from "./frame.js";
import { bindKeys, ignoreSecondPress } from "./keys.js";
import { Result } from "./result.js";
import { load, save } from "./storage.js";
import { announce, say } from "./voice.js";
import { describeHint } from "./words.js";

const MOVES_TO_LEARN = 8;

export class Screen {
  #frame;
  #result = new Result();
  view = null;
  #hint = [];
  #moves = 0;
  #stripShows = null;

  /**
   * `act(action, column)` carries out "play", "draw", "undo", "redo" or "finish", and may throw a
   * Refusal. `keys` adds shortcuts.
   */
  constructor({ act, hints = true, keys = {} }) {
    this.act = (action, column) => this.view && this.attempt(() => act(action, column), column);
    const play = (column) => this.act("play", column);
    const [draw, undo, redo] = ["draw", "undo", "redo"].map((action) => () => this.act(action));
    const hint = () => (hints ? this.#showHint() : say(gettext("Hints are off in this round.")));
    const pickUp = () => this.#askToPickUp();

    this.#frame = new Frame({ play, draw });
    this.table = this.#frame.table;
    this.slipAside = this.#result.aside;
    for (const [id, run] of Object.entries({ undo, redo, hint, "pick-up": pickUp })) {
      byId(id)?.addEventListener("click", run);
    }
    bindKeys({
      ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((column) => [column, () => play(column)])),
      ArrowLeft: () => this.table.moveFocus(-1, 0),
      ArrowRight: () => this.table.moveFocus(1, 0),
      ArrowUp: () => this.table.moveFocus(0, -1),
      ArrowDown: () => this.table.moveFocus(0, 1),
      Space: draw,
      h: hint,
      "Mod+z": undo,
      "Mod+y": redo,
      "Mod+Shift+z": redo,
      "?": () => openDialog("keys"),
      ...keys,
    });
    byId("lesson").hidden = load("introduced") === true;
  }

  /** Draw { hand, position, rules, canUndo, canRedo, slip }, where `hand` changes with each deal. */
  show(view) {
    this.view = view;
    const change = this.#frame.show(view.hand, view.position, view.rules);
    if (change) {
      // The question was about a position that has gone.
      byId("ask").close();
      this.#followHint(change);
      byId("lesson-waste").textContent = rankName(view.position.waste);
    }
    if (change === "dealt") ignoreSecondPress();
    if (change === "moved" && ++this.#moves === MOVES_TO_LEARN) {
      byId("lesson").hidden = true;
      save("introduced", true);
    }
    const enabled = {
      undo: view.canUndo,
      redo: view.canRedo,
      hint: !view.slip,
      "pick-up": !view.slip,
    };
    for (const [id, on] of Object.entries(enabled)) byId(id)?.setAttribute("aria-disabled", !on);

    const hadFocus = this.#result.hasFocus;
    if (this.#result.show(view.slip) && view.slip) {
      ignoreSecondPress();
      announce(`${view.slip.title} ${view.slip.text}`);
    }
    if (hadFocus && !view.slip) this.table.focus();
  }

  /** Fill the strip above the table: `build()` is called only when `key` has changed. */
  showStrip(key, build) {
    if (key !== this.#stripShows) byId("strip").replaceChildren(build());
    this.#stripShows = key;
  }

  showScorecard(scores) {
    this.showStrip(`[${scores}]`, () => scorecard(scores, scores.length + 1));
  }

  /** Run `action`, and if the rules refuse it, say why. */
  attempt(action, column) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message, "refusal");
      if (column) this.table.shake(column);
    }
  }

  #askToPickUp() {
    if (!this.view || this.view.slip) return;
    const left = cardsLeft(this.view.position);
    const text = ngettext(
      "The hole ends here and scores %(count)s, for the %(count)s card on the table.",
      "The hole ends here and scores %(count)s, for the %(count)s cards on the table.",
      left,
    );
    const yes = gettext("Pick up for %(score)s", { score: left });
    ask({ title: gettext("Pick up this hole?"), text, yes }, () => {
      this.act("finish");
      // Left on the button, the next hole's first Space would ask again.
      if (!this.view.slip) this.table.focus();
    });
  }

  #showHint() {
    if (!this.view || this.view.slip) return;
    const { position, rules } = this.view;
    this.#drawHint(longestRun(position, rules), !isOver(position, rules));
  }

  // A hint stays up for as long as it is being followed.
  #followHint(change) {
    const followed = change === "moved" && this.#hint[0]?.card === this.view.position.waste;
    this.#drawHint(followed ? this.#hint.slice(1) : [], false);
  }

  #drawHint(run, asked) {
    this.#hint = run;
    this.table.hint({ cards: run.map(({ card }) => card), stock: asked && !run.length });
    if (asked) say(describeHint(run));
  }
}
