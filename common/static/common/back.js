// Back can bring a page out of the browser's memory, whatever its headers say. If someone else is
// playing on the device by then, or nobody is, it is fetched afresh.

const KEY = "par45.viewer";
// Pages that are the same for everyone have none.
const { viewer } = document.body.dataset;

function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

if (viewer !== undefined) {
  inStorage((storage) => storage.setItem(KEY, viewer));
  // Any form may change who is playing. The page that answers it will say.
  addEventListener("submit", (event) => event.defaultPrevented || inStorage((storage) => storage.removeItem(KEY)));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || inStorage((storage) => storage.getItem(KEY)) === viewer) return;
    document.body.replaceChildren();
    location.reload();
  });
}
