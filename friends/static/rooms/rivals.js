// The row of rivals on the felt, with its button for reactions.

import { People } from "./people.js";
import { reactionBar } from "./reactions.js";
import { enterRoom, othersIn } from "./room.js";

const MOST_SHOWN = 6;
const row = document.getElementById("rivals");
const people = new People(row.querySelector(".people"), "mayWatch" in row.dataset);
const opener = row.querySelector(".react");

const interest = ({ present, status }) => 2 * Boolean(present) + (status === "playing");
let players = [];
let computer = [];

export function showComputer(entry) {
  computer = [entry];
  showRivals(players);
}

export function showRivals(others) {
  players = others;
  const entries = [...computer, ...players];
  row.parentElement.classList.toggle("rivalled", entries.length > 0);
  people.show(entries.sort((a, b) => interest(b) - interest(a)).slice(0, MOST_SHOWN));
}

/** Fill the row from the course's room, and pass the others to `onOthers`. Returns `react`. */
export function followRoom(onOthers = () => {}) {
  if (!row.dataset.room) return null;
  const { react } = enterRoom(row, (room) => {
    const others = othersIn(room, row);
    showRivals(others.filter(({ round }) => round));
    opener.hidden = !others.some(({ present }) => present);
    onOthers(others);
  });
  const choices = document.getElementById("reaction-choices");
  const offer = (open) => {
    if (choices.contains(document.activeElement)) opener.focus();
    choices.hidden = !open;
    opener.setAttribute("aria-expanded", open);
  };
  choices.append(reactionBar(react));
  // Any click but the one that opens them, a choice included, puts them away.
  document.addEventListener("click", ({ target }) => {
    if (opener.contains(target) || !choices.hidden) offer(choices.hidden);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && offer(false));
  opener.addEventListener("mousedown", (event) => event.preventDefault());
  return react;
}
