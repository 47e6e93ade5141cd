// Three ways to paint a naming system on the palette. A chip is a square of side 1.

import { data, UNNAMED } from "color/systems";
import { svg } from "report/dom";

const { chips } = data;
// The grays stand a little apart from the hues.
export const leftOf = (chip) => chip.column + (chip.column ? 0.4 : 0);

const box = (chip, from = 0, height = 1) => `M${leftOf(chip)} ${chip.row + from}h1v${height}h-1z`;
export const outline = (chip) => box(chips[chip]);

export function likeliestWords({ words, winners }) {
  const winnerAt = new Map(chips.map(({ row, column }, chip) => [`${row} ${column}`, winners[chip]]));
  const borders = chips.map((chip, place) => {
    const differs = (row, column) => (winnerAt.get(`${row} ${column}`) ?? winners[place]) !== winners[place];
    const above = differs(chip.row - 1, chip.column) ? `M${leftOf(chip)} ${chip.row}h1` : "";
    const beside = chip.column > 1 && differs(chip.row, chip.column - 1) ? `M${leftOf(chip)} ${chip.row}v1` : "";
    return above + beside;
  });
  const region = (word) => chips.map((chip, place) => (winners[place] === word ? box(chip) : "")).join("");
  return [
    ...words.map(({ name, fill }, word) => svg("path", { d: region(word), fill, "data-word": name })),
    svg("path", { d: borders.join(""), class: "borders" }),
  ];
}

export function allWords({ words }) {
  const used = chips.map(() => 0);
  const stacks = words.map(({ name, fill, shares }) => {
    const bands = chips.map((chip, place) => {
      used[place] += shares[place];
      return shares[place] ? box(chip, 1 - used[place], shares[place]) : "";
    });
    return svg("path", { d: bands.join(""), fill, "data-word": name });
  });
  return [...stacks, svg("path", { d: chips.map((chip) => box(chip)).join(""), class: "gaps" })];
}

// Each chip in its own color, with an area in proportion to the word's use.
export function oneWord({ name, shares }) {
  const peak = Math.max(...shares);
  return chips.flatMap((chip, place) => {
    const side = Math.sqrt(shares[place] / peak), inset = (1 - side) / 2;
    const square = { x: leftOf(chip) + inset, y: chip.row + inset, width: side, height: side };
    return side ? svg("rect", { ...square, fill: chip.fill, class: "use", "data-word": name }) : [];
  });
}

export function blankPalette({ winners }) {
  const crosses = chips.map((chip, place) =>
    winners[place] === UNNAMED ? `M${leftOf(chip) + 0.3} ${chip.row + 0.3}l.4 .4m0-.4l-.4 .4` : "",
  );
  return [
    svg("path", { d: chips.map((chip) => box(chip)).join(""), class: "blank" }),
    svg("path", { d: crosses.join(""), class: "borders" }),
  ];
}
