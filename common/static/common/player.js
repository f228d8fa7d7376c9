// A classic script that runs before all others, and works out whose things this page may open.
//
// Each player has a shelf in localStorage: a prefix for their keys, given as <html data-shelf>. The
// first is where releases before 0.3 kept everything. A newcomer uses the next free shelf, and
// keeps it on giving a name. `data-playing` is the name of whoever is playing on the device now, and
// the window gets "player-changed" when that becomes someone else.
{
  const { cookie, shelf: given } = document.currentScript.dataset;
  const page = document.documentElement.dataset;
  const SHELVES = "par45.shelves";
  const NEWS = "par45.playing";
  const WORTH_KEEPING = ["practice", "preferences", "statistics"];
  // With the shelf's number, unless it is the first. The names left out are the device's own.
  const ON_A_SHELF = /^par45\.(?:(\d+)\.|(?!shelves$|playing$|viewer$|outbox\.))/;

  const attempt = (work) => {
    try {
      return work();
    } catch {
      // Storage may be full, blocked or hold anything, and so may a cookie.
      return null;
    }
  };
  const prefix = (shelf) => (shelf ? `par45.${shelf}.` : "par45.");

  const cookieNamed = (name) =>
    document.cookie
      .split("; ")
      .find((each) => each.startsWith(`${name}=`))
      ?.slice(name.length + 1);
  const readShelves = () => ({ ...attempt(() => JSON.parse(localStorage.getItem(SHELVES))) });

  // From a cookie, since the pages that work offline are the same for everyone.
  const playingNow = () => JSON.parse(decodeURIComponent(cookieNamed(cookie) ?? "null"));

  const emptyShelvesOfTheDeleted = () => {
    const ids = cookieNamed(`${cookie}-deleted`);
    if (!ids) return;
    document.cookie = `${cookie}-deleted=; max-age=0; path=/`;
    const shelves = readShelves();
    const theirs = ids.split("-").map((id) => shelves[`player ${id}`]);
    for (const key of Object.keys(localStorage)) {
      const found = ON_A_SHELF.exec(key);
      if (found && theirs.includes(Number(found[1] ?? 0))) localStorage.removeItem(key);
    }
    const others = Object.entries(shelves).filter(([, shelf]) => !theirs.includes(shelf));
    localStorage.setItem(SHELVES, JSON.stringify(Object.fromEntries(others)));
  };

  const shelfOf = (player) => {
    const shelves = readShelves();
    const free = Math.max(-1, ...Object.values(shelves).filter(Number.isInteger)) + 1;
    if (!player) return free;
    // A guest's login outlasts their becoming one with another player, and leads to their shelf.
    const owners = [`player ${player.id}`, ...player.devices.map((id) => `device ${id}`)];
    const theirs = owners.map((owner) => shelves[owner]).filter(Number.isInteger);
    const inUse = (shelf) => WORTH_KEEPING.some((name) => localStorage.getItem(prefix(shelf) + name));
    const shelf = theirs.find(inUse) ?? theirs[0] ?? free;
    for (const owner of owners) shelves[owner] = shelf;
    attempt(() => localStorage.setItem(SHELVES, JSON.stringify(shelves)));
    return shelf;
  };

  const look = () => {
    const player = attempt(playingNow);
    page.playing = player?.name ?? "";
    return { id: player?.id, shelf: prefix(given || attempt(() => shelfOf(player))) };
  };

  attempt(emptyShelvesOfTheDeleted);
  const first = look();
  let last = first;
  page.shelf = first.shelf;
  // Tells the other tabs.
  attempt(() => (first.id ? localStorage.setItem(NEWS, first.id) : localStorage.removeItem(NEWS)));

  const lookAgain = () => {
    const now = look();
    if (now.id === last.id) return;
    last = now;
    const detail = { back: now.id === first.id, sameShelf: now.shelf === first.shelf };
    dispatchEvent(new CustomEvent("player-changed", { detail }));
  };
  addEventListener("storage", ({ key }) => key === NEWS && lookAgain());
  for (const event of ["pageshow", "focus"]) addEventListener(event, lookAgain);
  document.addEventListener("visibilitychange", lookAgain);
}
