import { inLanguage } from "../common/i18n.js";

// After the page has loaded, or the worker's downloads would hold up the page's own. Plain http has
// no service workers and private windows may refuse them. Only offline play is lost.
addEventListener("load", () => navigator.serviceWorker?.register(inLanguage("/sw.js")).catch(() => {}));
