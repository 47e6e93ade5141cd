// Choosing a language, and showing it beside its two models.

import { NamingMap } from "color/map";
import { RECENTERED, scatter } from "color/scatter";
import { data } from "color/systems";
import { choice, choose, watch } from "report/address";
import { menu } from "report/controls";
import { button, byId, describe, fixed, percent, replaceButtons } from "report/dom";
import { search } from "report/search";

const KEY = "color-language", VIEW = "color-view";
const MOST_OFFERED = 8;
const ABSENCES = {
  ib: "None: no single optimum belongs to this language.",
  rkk: "None: some chip has no response in a major term.",
};

const languages = data.languages.toSorted((a, b) => a.name.localeCompare(b.name));
const first = languages.find((one) => one.added) ?? languages.find((one) => one.name === "Culina") ?? languages[0];
const chosen = () => languages.find((one) => one.id === choice(KEY)) ?? first;
const label = (one) => `${one.name}${one.added ? " (added)" : one.included ? "" : " (excluded)"}`;

function standing({ added, included, reason, coverage }) {
  const counted = included ? "" : `${added ? "Not counted in" : "Excluded from"} the means and the LI need: ${reason}. `;
  const partial = coverage < 1 ? `It names ${percent(coverage)} of the chips, and is scored against the frontier of those chips, not the one drawn.` : "";
  return `${added ? "Added by the maker of this page. " : ""}${counted}${partial}`;
}

function showScores(language) {
  byId(KEY).value = language.id;
  for (const name of document.querySelectorAll(".language-name")) name.textContent = language.name;
  Object.assign(byId("color-standing"), { textContent: standing(language), hidden: !standing(language) });
  describe(byId("color-scores"), [
    ["Complexity", `${fixed(language.complexity)} bits`],
    ["Accuracy", `${fixed(language.accuracy)} bits`],
    ["Fitted β", fixed(language.beta)],
    ["ε", `${fixed(language.epsilon)} bits`],
    ["gNID from IB", fixed(language.gnid)],
    ["gNID from RKK+", fixed(language.rkk_gnid)],
  ]);
}

// Typing only offers names. A language is chosen by its whole name, by a click, or by Enter.
function offerSearch(pick, offer) {
  const box = byId("color-search"), found = byId("color-found");
  function look(entered) {
    const query = box.value.trim(), { exact, partial, similar } = search(languages, query);
    const only = exact.length === 1 ? exact[0] : entered && partial.length === 1 && partial[0];
    if (!query) return found.replaceChildren();
    if (only) pick(only);
    const more = partial.length > MOST_OFFERED ? `, of which the first are` : "";
    const said = partial.length
      ? `${partial.length} match${partial.length > 1 ? "es" : ""}${more}: `
      : `No match for “${query}”. Still showing ${chosen().name}.${similar.length ? " Did you mean: " : ""}`;
    found.replaceChildren(said, ...offer(partial.length ? partial : similar));
  }
  box.addEventListener("input", () => look(false));
  box.addEventListener("keydown", ({ key }) => key === "Enter" && look(true));
  // What was found must not outlive a choice that was made in some other way.
  watch([KEY], () => {
    if (document.activeElement === box) return;
    if (found.contains(document.activeElement)) byId(KEY).focus();
    box.value = "";
    found.replaceChildren();
  });
}

export function exploreLanguages() {
  const list = byId(KEY), view = menu(VIEW);
  const maps = ["data", "ib", "rkk"].map((part) => [part, new NamingMap(`color-${part}`)]);
  const wordKeys = maps.map(([, map]) => map.key), allWords = Object.fromEntries(wordKeys.map((key) => [key, ""]));
  const choiceOf = (language) => ({ [KEY]: language.id, ...(language.id !== chosen().id && allWords) });
  const pick = (language) => choose({ ...choiceOf(language), ...RECENTERED }, list);
  const offer = (some) => some.slice(0, MOST_OFFERED).map((one) => button(() => pick(one), { "data-key": one.id }, label(one)));

  list.append(...languages.map((one) => new Option(label(one), one.id)));
  list.addEventListener("change", () => pick(languages[list.selectedIndex]));
  offerSearch(pick, offer);
  watch([KEY], () => showScores(chosen()));
  watch([KEY, VIEW, ...wordKeys], () => {
    for (const [part, map] of maps) map.show(chosen().systems[part], view() === "all", ABSENCES[part]);
  });
  const onOverlap = (others) => replaceButtons(byId("color-overlapping"), others.length ? ["Its dot overlaps: ", ...offer(others)] : []);
  scatter({ key: KEY, chosen, choiceOf, onOverlap });
}
