// The script of embed.html, which an iframe shows: its URL fragment gives the attributes of one catscan-view.
import { attributeOptions } from "../protocol/generated.ts";

const view = document.querySelector("catscan-view");

// `page` is left out, so that a crafted URL cannot make this site link to another.
const attributes = ["src", "scene", "lesson", "class-name", "view", "theme", "language", "panes"];
attributes.push(...Object.keys(attributeOptions));

function applyFragment(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of attributes) {
    const value = given.get(name);
    if (value === null) view?.removeAttribute(name);
    else view?.setAttribute(name, value);
  }
}

applyFragment();
addEventListener("hashchange", applyFragment);
