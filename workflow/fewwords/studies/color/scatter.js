// The languages on the information plane, which can be zoomed, dragged and clicked.

import { data } from "color/systems";
import { choice, choose, preview, watch } from "report/address";
import { byId } from "report/dom";
import { drawPlane, onResize, ringAround } from "report/plane";

const ZOOM = "color-zoom", CENTER = "color-center";
const MOST_ZOOM = 64;
// In pixels: how far from a dot a click may be, how near two dots are to overlap, and a click's slip.
const REACH = 16, OVERLAP = 7, SLIP = 4;

export const languageMarks = data.languages.map((language) => ({
  ...language,
  kind: language.added ? "added" : language.included ? "" : "excluded",
  shape: language.added ? "diamond" : "dot",
}));

export function wholeView(points) {
  const span = (values) => [Math.max(Math.min(...values) - 0.1, 0), Math.max(...values) + 0.2];
  return { x: span(points.map((one) => one.complexity)), y: span(points.map((one) => one.accuracy)) };
}

const whole = Object.values(wholeView(languageMarks));
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);
const zoom = () => clamped(Number(choice(ZOOM)) || 1, 1, MOST_ZOOM);

// The two axes' ranges: around `language` until the plane is dragged, and never beyond the whole.
function view(language) {
  const dragged = (choice(CENTER) ?? "").split("_").map(Number);
  const center = dragged.length === 2 && dragged.every(Number.isFinite) ? dragged : [language.complexity, language.accuracy];
  return whole.map(([low, high], axis) => {
    const half = (high - low) / 2 / zoom(), middle = clamped(center[axis], low + half, high - half);
    return [middle - half, middle + half];
  });
}

// `chosen` gives the chosen language, and `choiceOf` the changes of the address that choose another.
// `onOverlap` gets the languages whose dots overlap the chosen one.
export function scatter({ key, chosen, choiceOf, onOverlap }) {
  const holder = byId("color-plane"), hint = byId("color-pointed");
  let plane, drag;

  function within(pixels, [x, y]) {
    const away = (mark) => Math.hypot(plane.place(mark)[0] - x, plane.place(mark)[1] - y);
    return languageMarks.filter((mark) => away(mark) <= pixels).sort((a, b) => away(a) - away(b));
  }

  function nearest({ clientX, clientY }) {
    const { left, top } = holder.getBoundingClientRect();
    return within(REACH, [clientX - left, clientY - top])[0];
  }

  function draw() {
    const [x, y] = view(chosen());
    plane = drawPlane(holder, { x, y, frontier: data.frontier, points: [...languageMarks, ringAround(chosen())] });
    holder.classList.toggle("zoomed", zoom() > 1);
    byId("color-zoom-in").ariaDisabled = zoom() === MOST_ZOOM;
    byId("color-zoom-out").ariaDisabled = zoom() === 1;
    onOverlap(within(OVERLAP, plane.place(chosen())).filter((mark) => mark.id !== chosen().id));
  }

  function zoomBy(factor) {
    const next = clamped(zoom() * factor, 1, MOST_ZOOM);
    choose({ [ZOOM]: next > 1 ? next : "", [CENTER]: "" }, holder);
  }

  const center = () => view(chosen()).map(([low, high]) => (low + high) / 2);
  const written = (point) => point.map((bits) => bits.toFixed(5)).join("_");

  holder.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drag = { x: event.clientX, y: event.clientY, center: center(), moved: false };
    holder.setPointerCapture(event.pointerId);
  });
  holder.addEventListener("pointermove", (event) => {
    hint.textContent = nearest(event)?.name ?? "";
    if (!drag || zoom() === 1) return;
    const shift = [drag.x - event.clientX, event.clientY - drag.y];
    drag.moved ||= Math.hypot(...shift) > SLIP;
    if (drag.moved) preview({ [CENTER]: written(drag.center.map((bits, axis) => bits + shift[axis] * plane.perPixel[axis])) });
  });
  // Unlike a click, this event has the pointer's place to a fraction of a pixel.
  holder.addEventListener("pointerup", (event) => {
    const clicked = drag && !drag.moved && nearest(event);
    if (drag) choose({ [CENTER]: zoom() > 1 ? written(center()) : "", ...(clicked && choiceOf(clicked)) }, holder);
  });
  holder.addEventListener("lostpointercapture", () => (drag = null));
  holder.addEventListener("pointerleave", () => (hint.textContent = ""));
  byId("color-zoom-in").addEventListener("click", () => zoomBy(2));
  byId("color-zoom-out").addEventListener("click", () => zoomBy(1 / 2));
  watch([key, ZOOM, CENTER], draw);
  onResize(holder, draw);
}

// With these changes, the view returns to the chosen language.
export const RECENTERED = { [CENTER]: "" };
