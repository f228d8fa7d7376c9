// Plain http has no service workers and private windows may refuse them. Only offline play is lost.
navigator.serviceWorker?.register("/sw.js").catch(() => {});
