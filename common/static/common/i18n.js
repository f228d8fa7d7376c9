// Every phrase that a player sees passes through here, as a whole sentence with named parts.

// A page in any language but English has run that language's script by now.
const { phrases = {}, plural } = globalThis.catalogue ?? {};
const ENGLISH = "en-gb";
const LANGUAGE = globalThis.document?.documentElement.lang || ENGLISH;

/** The page's language as the reader's own country writes dates and numbers in it. */
export const LOCALE =
  globalThis.navigator?.languages?.find((tag) => tag.split("-")[0] === LANGUAGE.split("-")[0]) ?? LANGUAGE;

/** The address at which a socket or the API answers in the page's language. */
export function inLanguage(address) {
  const url = new URL(address, location.href);
  if (LANGUAGE !== ENGLISH) url.searchParams.set("language", LANGUAGE);
  return url;
}

const fill = (text, values) => text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? values[name] : "%"));

export const gettext = (text, values = {}) => fill(phrases[text]?.[0] ?? text, values);

/** For a phrase that needs its `context` to be translated, such as one word with two meanings. */
export const pgettext = (context, text, values = {}) => fill(phrases[`${context}\x04${text}`]?.[0] ?? text, values);

export const ngettext = (one, many, count, values = { count }) =>
  fill(phrases[one]?.[plural(count)] ?? (count === 1 ? one : many), values);

/** To one decimal place, after a point or a comma. */
export const decimal = (number) => number.toLocaleString(LOCALE, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** For a player's name in a sentence, which must not turn the words around it. */
export const isolate = (name) => `\u2068${name}\u2069`;
