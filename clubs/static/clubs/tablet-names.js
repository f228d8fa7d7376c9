// A club tablet's list of names, which keeps itself fresh and can be searched when it is long.

import "../common/refresh.js";

const field = document.getElementById("find-name");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

field?.addEventListener("input", () => {
  for (const name of document.querySelectorAll("#names a")) {
    name.hidden = !plain(name.textContent).includes(plain(field.value));
  }
});

// Only a list that the server has just sent has ended the last member's turn.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
