// A table to play at: the frame, with its tools, keys, hint and result. Online play and practice
// each drive one. They decide what an action does; this decides how it is asked for and shown.

import { gettext, ngettext } from "../../common/i18n.js";
import { scorecard } from "../../common/scorecard.js";
import { longestRun } from "../engine/hint.js";
import { Refusal, cardsLeft, fitting, isOver } from "../engine/rules.js";
import { Caddie } from "./caddie.js";
import { ask, byId, openDialog } from "./dialogs.js";
import { feel } from "./feel.js";
import { Frame } from "./frame.js";
import { bindKeys, ignoreSecondPress } from "./keys.js";
import { Lesson } from "./lesson.js";
import { onPreferenceChange, prefers } from "./preferences.js";
import { Result } from "./result.js";
import { announce, say } from "./voice.js";
import { describeHint } from "./words.js";

// A run has its moment at each multiple of this.
const LONG_RUN = 5;

export class Screen {
  #frame;
  #result = new Result();
  view = null;
  #hint = null;
  #hints;
  #lesson;
  #caddie;
  #stripShows = null;

  /**
   * `act(action, column)` carries out "play", "draw", "undo", "redo" or "finish", and may throw a
   * Refusal. `keys` adds shortcuts.
   */
  constructor({ act, hints = true, keys = {}, lesson = new Lesson(hints) }) {
    const carryOut = (action, column) => this.attempt(() => act(action, column), column);
    this.#caddie = new Caddie(carryOut, hints);
    this.act = (action, column) => {
      this.table.catchUp();
      if (!this.view || !this.#caddie.standBack(action)) return;
      if (!carryOut(action, column)) this.#caddie.plan();
    };
    const play = (column) => this.act("play", column);
    const [draw, undo, redo] = ["draw", "undo", "redo"].map((action) => () => this.act(action));
    const hint = () => (hints ? this.#showHint() : say(gettext("Hints are off in this round.")));
    const pickUp = () => this.#askToPickUp();

    this.#hints = hints;
    this.#lesson = lesson;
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
    onPreferenceChange(() => this.view && this.#offerHelp());
    // A switch that has just been turned on gives a sample.
    byId("preferences").addEventListener("change", ({ target }) => {
      if (target.checked && ["sound", "vibration"].includes(target.name)) feel("streak");
    });
  }

  /**
   * Draw { hand, position, rules, canUndo, canRedo, slip }, where `hand` changes with each deal.
   * A round on the server adds `waiting`, for its answer, and `turnIsFinal`.
   */
  show(view) {
    const before = this.view?.position;
    this.view = view;
    this.#caddie.see(view);
    const change = this.#frame.show(view.hand, view.position, view.rules);
    if (change) {
      // The question was about a position that has gone.
      byId("ask").close();
      this.#followHint(change);
    }
    if (change === "dealt") ignoreSecondPress();
    if (change === "moved") this.#answerMove(before, view.position);
    this.#lesson.show(view);
    this.#offerHelp();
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
      announce(() => `${view.slip.title} ${view.slip.text}`);
      if (before && view.slip.praise) this.#applaud();
    }
    if (hadFocus && !view.slip) this.table.focus();
  }

  /** Fill the strip above the table: `build()` is called only when `key` has changed. */
  showStrip(key, build) {
    if (key !== this.#stripShows) byId("strip").replaceChildren(build());
    this.#stripShows = key;
  }

  showScorecard(scores, length) {
    this.showStrip(`[${scores}]`, () => scorecard(scores, scores.length + 1, length));
  }

  /** Run `action`, and if the rules refuse it, say why. Returns whether it was allowed. */
  attempt(action, column) {
    try {
      action();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message, "refusal");
      feel("refusal");
      if (column) this.table.shake(column);
      return false;
    }
  }

  #answerMove(before, after) {
    if (cardsLeft(after) >= cardsLeft(before) || !after.run) return feel("turn");
    const { run } = after;
    if (run % LONG_RUN) return feel("play", run);
    feel("streak", run);
    say(ngettext("%(count)s in a row!", "%(count)s in a row!", run), "moment");
    this.table.ring(1 + run / LONG_RUN);
  }

  // A cleared table has its own fountain, out of the cup.
  #applaud() {
    const cleared = !cardsLeft(this.view.position);
    feel(cleared ? "cleared" : "good");
    if (!cleared) this.table.cheer();
  }

  #offerHelp() {
    const { position, rules, slip } = this.view;
    const wanted = this.#hints && !slip && (prefers("marks") || this.#lesson.active);
    this.table.mark(wanted ? fitting(position, rules) : []);
    this.#caddie.plan();
  }

  #askToPickUp() {
    if (!this.view || this.view.slip) return;
    const left = cardsLeft(this.view.position);
    const text = ngettext(
      "The hole ends here and scores %(count)s, for the %(count)s card on the table.",
      "The hole ends here and scores %(count)s, for the %(count)s cards on the table.",
      left,
    );
    const yes = gettext("End it and score %(score)s", { score: left });
    ask({ title: gettext("End this hole now?"), text, yes }, () => {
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
    const followed = change === "moved" && this.#hint?.[0]?.card === this.view.position.waste;
    if (this.#hint) this.#drawHint(followed ? this.#hint.slice(1) : [], false);
  }

  #drawHint(run, asked) {
    this.#hint = asked || run.length ? run : null;
    this.table.hint({ cards: run.map(({ card }) => card), stock: asked && !run.length });
    if (asked) say(describeHint(run));
  }
}
