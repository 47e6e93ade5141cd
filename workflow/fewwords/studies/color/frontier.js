// The optimal system at each β.

import { NamingMap } from "color/map";
import { data } from "color/systems";
import { watch } from "report/address";
import { menu, Slider } from "report/controls";
import { byId, describe, fixed } from "report/dom";
import { drawPlane, onResize, ringAround } from "report/plane";

const { steps, frontier } = data;

export function exploreFrontier() {
  const slider = new Slider("color-beta", steps.map((step) => step.beta), steps.length >> 1);
  const view = menu("color-optimum-view"), map = new NamingMap("color-optimum"), holder = byId("color-step-plane");
  const range = (measure) => [0, 1.1 * steps.at(-1)[measure] + 0.01];
  const draw = () => drawPlane(holder, { x: range("complexity"), y: range("accuracy"), frontier, points: [ringAround(steps[slider.step])] });

  watch([slider.id, "color-optimum-view", map.key], () => {
    const step = steps[slider.step];
    slider.say(fixed(step.beta, 4));
    describe(byId("color-step"), [
      ["Complexity", `${fixed(step.complexity)} bits`],
      ["Accuracy", `${fixed(step.accuracy)} bits`],
      ["Words in use", step.words],
    ]);
    map.show(step.system, view() === "all");
    draw();
  });
  onResize(holder, draw);
}
