// After the page has loaded, or the worker's downloads would hold up the page's own. Plain http has
// no service workers and private windows may refuse them. Only offline play is lost.
async function install() {
  await navigator.serviceWorker.register("/sw.js");
  (await navigator.serviceWorker.ready).active.postMessage(document.documentElement.lang);
}

addEventListener("load", () => install().catch(() => {}));
