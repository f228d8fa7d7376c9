import { inLanguage } from "../common/i18n.js";

// Plain http has no service workers and private windows may refuse them. Only offline play is lost.
navigator.serviceWorker?.register(inLanguage("/sw.js")).catch(() => {});
