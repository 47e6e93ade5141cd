// The explorers' data, and its naming systems unpacked.

import { dataOf } from "report/dom";

export const data = dataOf("color");
// In place of a chip's likeliest word.
export const UNNAMED = 255;

const bytes = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));

export const chipName = (chip) => `${data.rows[data.chips[chip].row]}${data.chips[chip].column}`;

// `shares` are a word's probabilities, by chip. `winners` has each chip's place in `words`.
export function unpacked(system) {
  const shares = bytes(system.shares), winners = bytes(system.winners);
  const words = system.words.map((name, word) => ({
    name,
    fill: system.fills[word],
    shares: data.chips.map((_, chip) => shares[word * data.chips.length + chip] / 255),
    wins: winners.filter((winner) => winner === word).length,
  }));
  return { words, winners };
}
