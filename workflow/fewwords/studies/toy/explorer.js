import { watch } from "report/address";
import { Slider } from "report/controls";
import { byId, dataOf, describe, fixed, html } from "report/dom";
import { drawPlane, onResize, ringAround } from "report/plane";

const { hard, lockers, circles } = dataOf("toy");

// The step whose β is nearest, since each frontier has values of its own.
function stepAt(model, beta) {
  const gaps = model.beta.map((one) => Math.abs(one - beta));
  return gaps.indexOf(Math.min(...gaps));
}

function showWords(table, words) {
  const cell = (share) => html("td", { style: `--share: ${share}%` }, share || "");
  table.tHead.replaceChildren(html("tr", {}, html("td"), ...words[0][1].map((_, place) => html("th", { scope: "col" }, place + 1))));
  table.tBodies[0].replaceChildren(...words.map(([number, shares]) => html("tr", {}, html("th", { scope: "row" }, `word ${number}`), ...shares.map(cell))));
}

// `current` gives one model of `family`. The axes fit them all, and so stay still when it changes.
function explore(name, family, current, keys, points) {
  const { beta, complexity } = family[family.length >> 1];
  const slider = new Slider(`${name}-beta`, beta, Math.max(complexity.findIndex((bits) => bits > 0.7), 0));
  const most = (measure) => 1.08 * Math.max(...family.flatMap((model) => model[measure]));
  const x = [0, most("complexity")], y = [0, most("accuracy")], holder = byId(`${name}-plane`);

  function show() {
    const model = current(), step = stepAt(model, beta[slider.step]);
    const optimum = { complexity: model.complexity[step], accuracy: model.accuracy[step] };
    const support = { kind: "support", complexity: x, accuracy: x.map((bits) => optimum.accuracy + (bits - optimum.complexity) / model.beta[step]) };
    slider.say(fixed(model.beta[step], 2));
    describe(byId(`${name}-scores`), [
      ["Complexity", `${fixed(optimum.complexity)} bits`],
      ["Accuracy", `${fixed(optimum.accuracy)} bits`],
      ["Words in use", model.words[step].length],
    ]);
    showWords(byId(`${name}-words`), model.words[step]);
    const others = family.map((one) => ({ ...one, kind: "other" }));
    drawPlane(holder, { x, y, frontier: model, lines: [...others, support], points: [...points, ringAround(optimum)] });
  }
  watch([slider.id, ...keys], show);
  onResize(holder, show);
}

explore("lockers", [lockers], () => lockers, [], hard.map((system) => ({ ...system, kind: "hard", shape: "cross" })));

const width = new Slider("circle-width", circles.map((circle) => circle.width), circles.length >> 1);
watch([width.id], () => width.say(String(circles[width.step].width)));
explore("circle", circles, () => circles[width.step], [width.id], []);
