// A link to a fold opens it.

const unfold = (hash) => document.getElementById(hash.slice(1))?.closest("details")?.setAttribute("open", "");

unfold(location.hash);
addEventListener("click", ({ target }) => target.hash && unfold(target.hash));
