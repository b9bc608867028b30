// The script of embed.html, which an iframe shows: its URL fragment gives the attributes of one catscan-view.
const view = document.querySelector("catscan-view");

// `page` is left out, so that a link cannot make this site vouch for another.
const attributes = [
  "src",
  "scene",
  "lesson",
  "class-name",
  "side",
  "runtime",
  "step",
  "view",
  "theme",
  "language",
  "panes",
];

function follow(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of attributes) {
    const value = given.get(name);
    if (value === null) view?.removeAttribute(name);
    else view?.setAttribute(name, value);
  }
}

follow();
addEventListener("hashchange", follow);
