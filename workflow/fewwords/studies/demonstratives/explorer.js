import { choose, watch } from "report/address";
import { Slider } from "report/controls";
import { button, byId, dataOf, describe, fixed, html, replaceButtons } from "report/dom";

const { beta, gamma, winner, paradigms } = dataOf("demonstratives");
const table = byId("paradigm");
const DISTANCES = ["near", "middle", "far"], ORIENTATIONS = ["place", "goal", "source"];

const oddLines = ({ exceptions }) => [
  ...exceptions.rows.map((row) => `the ${DISTANCES[row]} row`),
  ...exceptions.columns.map((column) => `the ${ORIENTATIONS[column]} column`),
];
// The steps of β at which the winner has an exception, at one step of γ.
const irregular = (row) => [...beta.keys()].filter((step) => oddLines(paradigms[winner[row][step]]).length);

const betas = new Slider("paradigm-beta", beta, irregular(0)[0] ?? 0);
const gammas = new Slider("paradigm-gamma", gamma, 0);
const ticks = html("span", { class: "ticks" });
betas.input.after(ticks);

function showParadigm(best) {
  const letters = best.paradigm.replaceAll("/", ""), { rows, columns } = best.exceptions;
  table.querySelectorAll("tbody td").forEach((cell, place) => {
    cell.textContent = letters[place];
    cell.style.background = `hsl(${(137 * letters.charCodeAt(place)) % 360} 60% 86%)`;
    cell.classList.toggle("exception", rows.includes(Math.floor(place / 3)) || columns.includes(place % 3));
  });
  const odd = oddLines(best);
  byId("paradigm-exception").textContent = odd.length
    ? `Exception, outlined: ${odd.join(" and ")} ${odd.length > 1 ? "share" : "shares"} words in a pattern that the others do not follow.`
    : "No exception: all rows follow one pattern, and so do all columns.";
  describe(byId("paradigm-scores"), [
    ["Languages that have it", best.languages],
    ["Complexity", `${fixed(best.complexity)} bits`],
    ["Accuracy", `${fixed(best.accuracy)} bits`],
    ["Patterns (2 is the most regular)", best.consistency],
  ]);
}

function markExceptions(steps) {
  ticks.replaceChildren(...steps.map((step) => html("span", { style: `left: ${(100 * step) / (beta.length - 1)}%` }, "▲")));
  const jumps = steps.map((step) => button(() => choose({ [betas.id]: beta[step] }, table), { "data-key": step }, `β = ${fixed(beta[step], 2)}`));
  replaceButtons(byId("paradigm-jumps"), steps.length ? ["▲ The winner has an exception at ", ...jumps] : ["At this γ, no winner has an exception."]);
}

watch([betas.id, gammas.id], () => {
  betas.say(fixed(beta[betas.step], 2));
  gammas.say(String(Number(gamma[gammas.step].toPrecision(2))));
  showParadigm(paradigms[winner[gammas.step][betas.step]]);
  markExceptions(irregular(gammas.step));
});
