// The "New game" form.

import { withRandomDeals } from "../engine/deals.js";
import { HOLES, parseDeals } from "../engine/numbers.js";
import { Refusal } from "../engine/rules.js";
import { byId, closeDialogs, openDialog, shield } from "../table/dialogs.js";
import { Game } from "./game.js";

const form = byId("chooser-form");
const { deals: dealsField, rules: rulesField, holes: holesField } = form.elements;

/** Offer a game like `current`, and pass the one chosen to `onChosen`. */
export function chooseGame(current, warning, onChosen) {
  dealsField.value = "";
  rulesField.value = current.rules;
  holesField.value = current.deals.length;
  byId("chooser-warning").textContent = warning;
  showError("");
  form.onsubmit = (event) => {
    event.preventDefault();
    const game = readForm();
    if (!game) return dealsField.focus();
    shield(byId("chooser-deal"));
    closeDialogs();
    onChosen(game);
  };
  openDialog("chooser");
}

function readForm() {
  try {
    const typed = parseDeals(dealsField.value);
    const holes = typed.length === HOLES ? HOLES : Number(holesField.value);
    return Game.start(withRandomDeals(typed, holes), rulesField.value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showError(error.message);
    return null;
  }
}

function showError(text) {
  byId("chooser-error").textContent = text;
  dealsField.setAttribute("aria-invalid", Boolean(text));
}
