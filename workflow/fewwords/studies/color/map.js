// A naming system on the palette, with a button for each word and a line that reads out one chip.

import { allWords, blankPalette, leftOf, likeliestWords, oneWord, outline } from "color/chips";
import { chipName, data, UNNAMED, unpacked } from "color/systems";
import { choice, choose } from "report/address";
import { button, byId, html, percent, replaceButtons, svg } from "report/dom";

const { chips, rows } = data;
const FRAME = { left: -1.3, top: -0.1, width: 42.9, height: 11.5 };
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const MOST_READ_OUT = 4;

const labels = () => [
  ...rows.map((name, row) => svg("text", { x: -0.7, y: row + 0.8 }, name)),
  ...[0, 10, 20, 30, 40].map((column) => svg("text", { x: leftOf({ column }) + 0.5, y: column ? 10.1 : 11.1 }, column)),
];

export class NamingMap {
  // The word that is shown alone is kept in the address, under `key`.
  constructor(id) {
    this.holder = byId(id);
    this.key = `${id}-word`;
    [this.picture, this.buttons, this.caption] = [".palette", ".words", "[role=status]"].map((part) => this.holder.querySelector(part));
    this.cursor = svg("path", { class: "cursor" });
    this.chip = -1;
    for (const event of ["pointermove", "pointerdown"]) this.picture.addEventListener(event, (moved) => this.point(this.chipUnder(moved)));
    this.picture.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(-1));
    this.picture.addEventListener("blur", () => this.point(-1));
    this.picture.addEventListener("keydown", (pressed) => this.step(pressed));
  }

  // `absence` says why, if there is no system.
  show(system, soft, absence) {
    this.picture.hidden = !system;
    this.chip = -1;
    if (!system) {
      this.buttons.replaceChildren();
      this.caption.textContent = absence;
      return;
    }
    this.system = unpacked(system);
    const alone = this.system.words.find((word) => word.name === choice(this.key));
    const paint = alone ? oneWord(alone) : soft ? allWords(this.system) : likeliestWords(this.system);
    const viewBox = Object.values(FRAME).join(" ");
    this.picture.replaceChildren(svg("svg", { viewBox, "aria-hidden": true }, ...labels(), ...blankPalette(this.system), ...paint, this.cursor));
    replaceButtons(this.buttons, this.system.words.map((word) => this.buttonFor(word, word === alone)));
    this.summary = alone ? summaryOf(alone) : choice(this.key) ? `This system has no ${choice(this.key)}.` : "";
    this.point(-1);
  }

  buttonFor({ name, fill, wins }, pressed) {
    return button(
      () => choose({ [this.key]: pressed ? "" : name }, this.holder),
      { "aria-pressed": pressed, "data-key": name },
      html("span", { class: "swatch", style: `background: ${fill}` }),
      name,
      wins ? "" : html("small", {}, " wins no chip"),
    );
  }

  chipUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.firstChild.getScreenCTM().inverse());
    return chips.findIndex((chip) => chip.row === Math.floor(y) && Math.floor(x - leftOf(chip)) === 0);
  }

  step(pressed) {
    if (!(pressed.key in ARROWS) || pressed.altKey || pressed.metaKey) return;
    pressed.preventDefault();
    const [down, across] = ARROWS[pressed.key], { row, column } = chips[this.chip] ?? { row: 5 - down, column: 1 - across };
    const next = chips.findIndex((chip) => chip.row === row + down && chip.column === column + across);
    if (next >= 0) this.point(next);
  }

  point(chip) {
    if (this.picture.hidden) return;
    this.chip = chip;
    this.cursor.setAttribute("d", chip < 0 ? "" : outline(chip));
    this.caption.textContent = chip < 0 ? this.summary : `Chip ${chipName(chip)}: ${usesOf(this.system, chip)}`;
  }
}

function usesOf({ words, winners }, chip) {
  if (winners[chip] === UNNAMED) return "not named";
  const used = words.filter((word) => word.shares[chip] >= 0.005).sort((a, b) => b.shares[chip] - a.shares[chip]);
  return used.slice(0, MOST_READ_OUT).map((word) => `${word.name} ${percent(word.shares[chip])}`).join(", ") || "only rare words";
}

function summaryOf({ name, shares, wins }) {
  const peak = Math.max(...shares);
  return `${name} alone, in the chips' own colors. A full square is its highest use: ${percent(peak)}, at chip ${chipName(shares.indexOf(peak))}. It wins ${wins || "no"} chip${wins > 1 ? "s" : ""}.`;
}
