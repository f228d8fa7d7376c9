// Every phrase that a player sees passes through here, as a whole sentence with named parts.

const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const gettext = (text, values = {}) => fill(text, values);

/** For a phrase that needs its `context` to be translated, such as one word with two meanings. */
export const pgettext = (context, text, values = {}) => fill(text, values);

export const ngettext = (one, many, count, values = { count }) => fill(count === 1 ? one : many, values);

/** For a player's name in a sentence, which must not turn the words around it. */
export const isolate = (name) => `\u2068${name}\u2069`;
