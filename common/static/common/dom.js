/** Build an element. Strings become text nodes, so a player's name can never become markup. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return node;
}

/** The data that a template passed with `json_script`. */
export function pageData(id = "config") {
  return JSON.parse(document.getElementById(id).textContent);
}

/** Put a fresh copy in an element's place, unfolded and scrolled as the reader had it. */
export function replace(old, fresh) {
  for (const fold of old.querySelectorAll("details[id]")) {
    fresh.querySelector(`#${fold.id}`)?.toggleAttribute("open", fold.open);
  }
  const across = old.querySelector(".scroll")?.scrollLeft;
  old.replaceWith(fresh);
  fresh.querySelector(".scroll")?.scrollTo({ left: across });
}

/** Set a node's text. Writing the same text again would still lay the page out afresh. */
export function setText(node, text) {
  if (node.textContent !== `${text}`) node.textContent = text;
}
