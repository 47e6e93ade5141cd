// The information plane, as SVG. Each mark's `kind` is its CSS class.

import { svg } from "report/dom";

const MARGIN = { left: 50, right: 10, top: 8, bottom: 40 };
const SHAPES = {
  dot: "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  ring: "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  diamond: "m0-6 6 6-6 6-6-6z",
  cross: "m-4-4 8 8m0-8-8 8",
};

// Round numbers within a range, as [value, label].
function ticks([low, high], count) {
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
  const digits = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9)), found = [];
  for (let index = Math.ceil(low / step); index * step <= high; index++) {
    found.push([index * step, (index * step).toFixed(digits)]);
  }
  return found;
}

// Draws within the ranges `x` and `y`. Returns where a point lies in the holder, and bits per pixel.
export function drawPlane(holder, { x, y, frontier, lines = [], points = [] }) {
  const { clientWidth: width, clientHeight: height } = holder;
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const perPixel = [(x[1] - x[0]) / (right - left), (y[1] - y[0]) / (bottom - top)];
  const across = (bits) => left + (bits - x[0]) / perPixel[0];
  const down = (bits) => bottom - (bits - y[0]) / perPixel[1];
  const place = (point) => [across(point.complexity), down(point.accuracy)];
  const path = (line) => `M${line.complexity.map((bits, index) => `${across(bits)} ${down(line.accuracy[index])}`).join("L")}`;

  const axes = [
    ...ticks(x, width / 70).flatMap(([value, label]) => [
      svg("path", { class: "rule", d: `M${across(value)} ${top}V${bottom}` }),
      svg("text", { x: across(value), y: bottom + 15, "text-anchor": "middle" }, label),
    ]),
    ...ticks(y, height / 50).flatMap(([value, label]) => [
      svg("path", { class: "rule", d: `M${left} ${down(value)}H${right}` }),
      svg("text", { x: left - 5, y: down(value) + 4, "text-anchor": "end" }, label),
    ]),
    svg("text", { x: (left + right) / 2, y: height - 6, "text-anchor": "middle" }, "Complexity (bits)"),
    svg("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, "Accuracy (bits)"),
  ];
  const marks = [
    svg("path", { class: "unreachable", d: `${path(frontier)}H${Math.max(right, across(frontier.complexity.at(-1)))}V${down(1e3)}H${across(0)}z` }),
    ...[...lines, { ...frontier, kind: "frontier" }].map((line) => svg("path", { class: `line ${line.kind}`, d: path(line) })),
    ...points.map((point) =>
      svg("path", { class: `point ${point.kind}`, d: `M${place(point).join(" ")}${SHAPES[point.shape ?? "dot"]}`, "data-id": point.id ?? "" }),
    ),
  ];
  // An inner <svg> with the same coordinates clips the marks to the axes.
  const area = { x: left - 1, y: top, width: right - left + 1, height: bottom - top + 1 };
  const clipped = svg("svg", { ...area, viewBox: Object.values(area).join(" ") }, ...marks);
  holder.replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...axes, clipped));
  return { place, perPixel };
}

export const ringAround = ({ complexity, accuracy }) => ({ complexity, accuracy, kind: "chosen", shape: "ring" });

// A plane is drawn in pixels, so that its text has one size on any screen.
export const onResize = (holder, draw) => new ResizeObserver(draw).observe(holder);
