// Filtering the table of all claims.

import { choose, watch } from "report/address";
import { menu, textBox } from "report/controls";
import { byId, onClick } from "report/dom";
import { folded } from "report/search";

const COLUMNS = ["study", "verdict", "role"];
const KEYS = [...COLUMNS, "words"].map((name) => `claims-${name}`);

export function filterClaims(section) {
  const rows = [...section.querySelectorAll("tr[data-study]")];
  const menus = COLUMNS.map((column) => [column, menu(`claims-${column}`)]), typed = textBox("claims-words");

  watch(KEYS, () => {
    const words = folded(typed()).split(" ").filter(Boolean);
    for (const row of rows) {
      const inMenus = menus.every(([column, value]) => ["", row.dataset[column]].includes(value()));
      const hasWords = words.every((word) => folded(row.querySelector(".said").textContent).includes(word));
      row.classList.toggle("filtered", !(inMenus && hasWords));
    }
    const count = rows.filter((row) => !row.classList.contains("filtered")).length;
    byId("claims-count").textContent = count ? `Showing ${count} of ${rows.length} claims.` : "No claim matches.";
  });

  onClick("[data-claims-of]", (link) => {
    const cleared = Object.fromEntries(KEYS.map((key) => [key, ""]));
    choose({ ...cleared, "claims-study": link.dataset.claimsOf }, link);
  });
}
