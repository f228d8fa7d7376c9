// <playing-card data-card="TH"> draws itself with the table's artwork, whenever it reaches a page.

import { face } from "../play/table/art.js";

customElements.define(
  "playing-card",
  class extends HTMLElement {
    connectedCallback() {
      this.replaceChildren(face(this.dataset.card));
    }
  },
);
