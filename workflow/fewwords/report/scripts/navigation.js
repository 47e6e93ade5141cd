// The list of contents, and links into closed parts of the page.

import { byId, onClick } from "report/dom";

const contents = byId("contents"), links = [...contents.querySelectorAll("a")];

function markCurrent() {
  const current = links.findLast((link) => byId(link.hash.slice(1)).getBoundingClientRect().top < innerHeight / 3);
  for (const link of links) link.setAttribute("aria-current", link === current);
}

function reveal(hash) {
  const target = byId(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

addEventListener("scroll", markCurrent, { passive: true });
addEventListener("load", markCurrent);
onClick("#contents a", () => contents.togglePopover(false));
onClick("a[href^='#']", (link) => reveal(link.hash));
reveal(location.hash);
