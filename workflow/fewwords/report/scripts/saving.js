import { html } from "report/dom";

// Saves `blob` under the name of a result, such as color/table1.parquet, with another suffix.
export function save(blob, file, suffix) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: file.replaceAll("/", "-").replace(/\w+$/, suffix) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
