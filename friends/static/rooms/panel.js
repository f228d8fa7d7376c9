// "Here now", on a course's page and a finished card.

import { People } from "./people.js";
import { reactionBar } from "./reactions.js";
import { enterRoom, othersIn } from "./room.js";

const panel = document.getElementById("room");
const named = Boolean(panel.dataset.viewer);
const people = new People(panel.querySelector(".people"), named);

const { react } = enterRoom(panel, (room) => {
  const here = othersIn(room, panel).filter(({ present }) => present);
  people.show(here);
  // Once shown it stays, so that the page does not jump as friends come and go.
  if (here.length) panel.hidden = false;
  panel.querySelector(".nobody").hidden = here.length > 0;
});
if (named) panel.append(reactionBar(react));
