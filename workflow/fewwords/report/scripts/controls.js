// Controls that are kept in the address under their ids.

import { choice, choose, preview, watch } from "report/address";
import { byId } from "report/dom";

// A slider over numbers. The address holds the number, so that a link outlives a change of grid.
export class Slider {
  constructor(id, values, start) {
    Object.assign(this, { id, values, start, input: byId(id) });
    this.input.max = values.length - 1;
    const moved = () => ({ [id]: values[this.input.value] });
    this.input.addEventListener("input", () => preview(moved()));
    this.input.addEventListener("change", () => choose(moved(), this.input));
    watch([id], () => (this.input.value = this.step));
  }

  get step() {
    const wanted = Number.parseFloat(choice(this.id));
    if (!Number.isFinite(wanted)) return this.start;
    const gaps = this.values.map((value) => Math.abs(value - wanted));
    return gaps.indexOf(Math.min(...gaps));
  }

  say(text) {
    this.input.setAttribute("aria-valuetext", text);
    this.input.closest(".slider").querySelector("output").value = text;
  }
}

// Returns a function that gives the chosen value. One that the list lacks counts as `start`.
export function menu(id, start = "") {
  const select = byId(id);
  const value = () => ([...select.options].some((option) => option.value === choice(id)) ? choice(id) : start);
  select.addEventListener("change", () => choose({ [id]: select.value }, select));
  watch([id], () => (select.value = value()));
  return value;
}

export function textBox(id) {
  const input = byId(id);
  const value = () => choice(id) ?? "";
  input.addEventListener("input", () => choose({ [id]: input.value }, input));
  watch([id], () => {
    if (input.value !== value()) input.value = value();
  });
  return value;
}
