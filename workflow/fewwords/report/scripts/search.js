// Finding a name, whatever its case, accents, spacing and punctuation.

export const folded = (text) =>
  text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase().replace(/[\p{P}\s]+/gu, " ").trim();

function editDistance(first, second) {
  let row = [...Array(second.length + 1).keys()];
  for (const [index, letter] of first.split("").entries()) {
    const next = [index + 1];
    for (const [place, other] of second.split("").entries()) {
      next.push(Math.min(next[place] + 1, row[place + 1] + 1, row[place] + (letter === other ? 0 : 1)));
    }
    row = next;
  }
  return row.at(-1);
}

// The items whose name is the query, those whose name holds it, and those spelled nearly like it.
export function search(items, query) {
  const wanted = folded(query) || query.trim(), slips = Math.floor(wanted.length / 4);
  const where = (test) => items.filter((item) => test(folded(item.name) || item.name));
  return {
    exact: where((name) => name === wanted),
    partial: where((name) => name.includes(wanted)),
    similar: where((name) => Math.abs(name.length - wanted.length) <= slips && editDistance(name, wanted) <= slips),
  };
}
