import { config } from "./config.js";
import { newSlug } from "./slug.js";

export class Store {
  #links = new Map();

  add(url) {
    const slug = newSlug(config.slugLength);
    this.#links.set(slug, { url });
    return slug;
  }

  find(slug) {
    return this.#links.get(slug)?.url;
  }
}
