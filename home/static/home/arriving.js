// In a large group the player's row may arrive below the first screen.

document.querySelector(".arriving tr.mine")?.scrollIntoView({ block: "nearest" });
