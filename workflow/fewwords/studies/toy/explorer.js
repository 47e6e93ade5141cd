const { hard, lockers, circles } = DATA.toy;

// The axes fit every frontier of `family`, so that they stay still when the model changes.
function show(name, model, family, stimulus, extras, say) {
  const step = stepOf(`${name}-beta`), encoder = model.encoders[step];
  const [beta, complexity, accuracy] = [model.beta[step], model.complexity[step], model.accuracy[step]];
  say(`${beta.toFixed(2)}; words: ${encoder.length}; complexity ${complexity.toFixed(2)}, accuracy ${accuracy.toFixed(2)}`);
  const most = (key) => 1.05 * Math.max(...family.flatMap((one) => one[key]));
  const x = [0, most("complexity")];
  const support = { x, y: x.map((bits) => accuracy + (bits - complexity) / beta), mode: "lines", line: { color: VERMILION, dash: "dash", width: 1 }, hoverinfo: "skip" };
  draw(`${name}-plane`, [...extras, frontierLine(model), support, marked(complexity, accuracy)], planeAxes(x, [0, 1.1 * most("accuracy")]));
  const table = {
    type: "heatmap", z: encoder, x0: 1, dx: 1, y0: 1, dy: 1, zmin: 0, zmax: 100, showscale: false, xgap: 1, ygap: 1,
    colorscale: [[0, "#f6f6f6"], [1, BLUE]], texttemplate: "%{z}", hovertemplate: "word %{y} for %{x}: %{z}%<extra></extra>",
  };
  draw(`${name}-encoder`, [table], {
    xaxis: axis(`${stimulus}; cells are q(w|m) in percent`, { dtick: 1, showgrid: false }),
    yaxis: axis("Word", { dtick: 1, autorange: "reversed", showgrid: false }),
  });
}

const crosses = { x: hard.complexity, y: hard.accuracy, text: hard.encoder, hoverinfo: "text", mode: "markers", marker: { symbol: "x", color: "#666" }, cliponaxis: false };
const showLockers = () => show("lockers", lockers, [lockers], "Reading", [crosses], sayLockers);
function showCircle() {
  const circle = circles[stepOf("circle-width")];
  sayWidth(`${circle.width}, under the ${circle.need} need`);
  const others = circles.map((one) => ({ ...frontierLine(one), line: { color: "#bbb", width: 1 } }));
  show("circle", circle, circles, "Meaning", others, sayCircle);
}
const twoWords = (model) => Math.max(model.complexity.findIndex((bits) => bits > 0.7), 0);
const sayLockers = slider("lockers-beta", lockers.beta.length, twoWords(lockers), showLockers);
const sayCircle = slider("circle-beta", circles[0].beta.length, twoWords(circles[circles.length >> 1]), showCircle);
const sayWidth = slider("circle-width", circles.length, circles.length >> 1, showCircle);
showLockers();
showCircle();
