// The cards of a page with several programs. Each is a link, so the browser's Back works.

import type { Payload } from "../payload";
import { byId, make } from "./dom";
import { nameOf } from "./names";

export function fillGallery(programs: Payload["programs"]): void {
  const cards = programs.map(({ path, title, picture }) => {
    const link = make(
      "a",
      { href: `#${new URLSearchParams({ run: path })}` },
      picture ? make("img", { src: picture, alt: "", loading: "lazy" }) : make("div", {}, "Ok"),
      make("b", {}, title || nameOf(path)),
      make("small", {}, path),
    );
    return { card: make("li", {}, link), text: folded(`${title} ${path}`) };
  });
  const search = byId<HTMLInputElement>("search");
  const filter = () => {
    const words = folded(search.value).split(/\s+/);
    for (const { card, text } of cards) card.hidden = !words.every((word) => text.includes(word));
    const count = cards.filter(({ card }) => !card.hidden).length;
    byId("count").textContent = `${count || "No"} program${count === 1 ? "" : "s"}`;
  };
  byId("cards").replaceChildren(...cards.map(({ card }) => card));
  search.oninput = filter;
  filter();
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
