// Enlarging and saving figures.

import { byId, html, onClick } from "report/dom";
import { save } from "report/saving";

const viewer = byId("figure-viewer");

async function saveFigure(figure) {
  const image = figure.querySelector("img");
  await image.decode();
  const canvas = html("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  canvas.toBlob((blob) => save(blob, figure.dataset.file, "png"));
}

function fit(fitted) {
  viewer.classList.toggle("fitted", fitted);
  byId("figure-fit").textContent = fitted ? "Enlarge" : "Fit";
}

function enlarge(figure) {
  byId("figure-title").textContent = figure.querySelector("h4").textContent;
  byId("figure-save").onclick = () => saveFigure(figure);
  viewer.querySelector(".scrolling").replaceChildren(figure.querySelector("img").cloneNode());
  fit(false);
  viewer.showModal();
}

onClick(".enlarge", (clicked) => enlarge(clicked.closest("figure")));
onClick(".save-figure", (clicked) => saveFigure(clicked.closest("figure")));
onClick("#figure-fit", () => fit(!viewer.classList.contains("fitted")));
