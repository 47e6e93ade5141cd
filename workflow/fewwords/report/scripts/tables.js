// Showing and saving the tables that the page holds. Each is unpacked when it is asked for.

import { byId, describe, html, onClick } from "report/dom";
import { save } from "report/saving";

// Without this mark, Excel does not read a CSV file as UTF-8.
const BYTE_ORDER_MARK = "\uFEFF";
const viewer = byId("table-viewer");

function unpacked(file) {
  const bytes = Uint8Array.from(atob(byId(`table-${file}`).textContent), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function saveTable(file) {
  const { csv } = await unpacked(file);
  save(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }), file, "csv");
}

function contents({ columns, preview }, rows) {
  const line = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const meanings = html("dl", { class: "columns" });
  describe(meanings, columns);
  const extent = preview.length < rows ? `The first ${preview.length} of its ${rows.toLocaleString("en")} rows are below.` : "";
  return [
    meanings,
    html("p", { class: "note" }, `${extent} The saved file has every row and every digit.`),
    html("table", {}, html("thead", {}, line("th", columns.map(([name]) => name))), html("tbody", {}, ...preview.map((row) => line("td", row)))),
  ];
}

async function showTable(file) {
  const { dataset, textContent: packed } = byId(`table-${file}`), rows = Number(dataset.rows);
  const tooLarge = `Its ${rows.toLocaleString("en")} rows are too many for this page. It is ${file} in the run's results.`;
  const shown = packed ? contents(await unpacked(file), rows) : [html("p", {}, tooLarge)];
  byId("table-title").textContent = file.replace(/\.\w+$/, "");
  Object.assign(byId("table-save"), { hidden: !packed, onclick: () => saveTable(file) });
  viewer.querySelector(".scrolling").replaceChildren(html("p", {}, html("b", {}, "Each row: "), dataset.description), ...shown);
  viewer.showModal();
}

onClick("[data-table]", (clicked) => showTable(clicked.dataset.table));
onClick("[data-save-table]", (clicked) => saveTable(clicked.dataset.saveTable));
