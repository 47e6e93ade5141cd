const { rows, chips, curve, languages, steps } = DATA.color;
const columns = [...Array(41).keys()];

// Probabilities by word, then by chip.
function probabilities(system) {
  const bytes = Uint8Array.from(atob(system.bytes), (sign) => sign.charCodeAt(0));
  return system.words.map((_, word) => chips.map((_, chip) => bytes[word * chips.length + chip] / 255));
}

function modeMap(system, q) {
  const z = rows.map(() => columns.map(() => null)), text = rows.map(() => columns.map(() => ""));
  chips.forEach(([row, column], chip) => {
    const ranked = [...q.keys()].filter((word) => q[word][chip] > 0).sort((a, b) => q[b][chip] - q[a][chip]);
    if (!ranked.length) return;
    z[row][column] = ranked[0];
    const likeliest = ranked.slice(0, 3).map((word) => `${asTyped(system.words[word])}: ${q[word][chip].toFixed(2)}`);
    text[row][column] = [`<b>${rows[row]}${column}</b>`, ...likeliest].join("<br>");
  });
  const colorscale = system.fills.flatMap((fill, word) => [[word / q.length, fill], [(word + 1) / q.length, fill]]);
  return {
    type: "heatmap", x: columns, y: rows, z, text, colorscale, zmin: -0.5, zmax: q.length - 0.5,
    showscale: false, hoverinfo: "text", hoverongaps: false, yaxis: "y2",
  };
}

function drawSystem(id, system) {
  if (!system) {
    const annotations = [{ text: "None: some chip has no major term.", showarrow: false, xref: "paper", yref: "paper" }];
    return draw(id, [], { annotations, xaxis: { visible: false }, yaxis: { visible: false } });
  }
  const q = probabilities(system), row = stepOf("row");
  const along = [...chips.keys()]
    .filter((chip) => chips[chip][0] === row && chips[chip][1] > 0)
    .sort((a, b) => chips[a][1] - chips[b][1]);
  const x = along.map((chip) => chips[chip][1]), annotations = [];
  const curves = q.map((word, index) => {
    const y = along.map((chip) => (q.some((any) => any[chip] > 0) ? word[chip] : null)), peak = Math.max(...y), name = asTyped(system.words[index]);
    const places = x.filter((_, place) => y[place] === peak);
    if (peak >= 0.2) {
      annotations.push({ x: Math.min(Math.max(places[places.length >> 1], 3), 37), y: peak, text: name, showarrow: false, yshift: 8, font: { size: 10 } });
    }
    return { x, y, name, mode: y.includes(null) ? "lines+markers" : "lines", line: { color: system.lines[index], width: 1.5 } };
  });
  return draw(id, [modeMap(system, q), ...curves], {
    annotations,
    xaxis: axis("Hue column", { range: [-0.5, 40.5], showgrid: false }),
    yaxis: axis(`q(w|m), row ${rows[row]}`, { domain: [0, 0.52], range: [0, 1.15], dtick: 0.5 }),
    yaxis2: { domain: [0.58, 1], autorange: "reversed", showgrid: false, dtick: 1, tickfont: { size: 9 } },
  });
}

function points(added, name, marker) {
  const places = [...languages.keys()].filter((place) => languages[place].added === added);
  const column = (read) => places.map((place) => read(languages[place]));
  const symbol = column((one) => (one.coverage < 1 ? "triangle-up" : marker.symbol));
  return {
    x: column((one) => one.complexity), y: column((one) => one.accuracy), text: column((one) => asTyped(one.name)),
    customdata: places, name, marker: { ...marker, symbol }, mode: "markers", hoverinfo: "text",
  };
}

const span = (key) => {
  const values = languages.map((one) => one[key]);
  return [Math.max(Math.min(...values) - 0.2, 0), Math.max(...values) + 0.3];
};
const backdrop = [
  frontierLine(curve),
  points(false, "Survey", { color: BLUE, size: 7, symbol: "circle" }),
  points(true, "Added", { color: VERMILION, size: 10, symbol: "diamond" }),
];

function showLanguage() {
  const one = languages[stepOf("language")], fixed = (value) => (value === null ? "none" : value.toFixed(3));
  const coverage = `${Math.round(100 * one.coverage)}%${one.coverage < 1 ? " (a triangle), scored against the frontier of those chips" : ""}`;
  describe("scores", [
    ["Language", one.name], ["Chips named", coverage], ["Complexity", fixed(one.complexity)], ["Accuracy", fixed(one.accuracy)],
    ["Fitted β", fixed(one.beta)], ["ε", fixed(one.epsilon)], ["gNID from IB", fixed(one.gnid)], ["gNID from RKK+", fixed(one.rkk_gnid)],
  ]);
  for (const part of ["data", "ib", "rkk"]) drawSystem(`system-${part}`, one[part]);
  const layout = { ...planeAxes(span("complexity"), span("accuracy")), showlegend: true, legend: { x: 0.02, y: 1 }, hovermode: "closest" };
  return draw("plane", [...backdrop, marked(one.complexity, one.accuracy)], layout);
}

function choose(place) {
  if (place === undefined || place < 0 || place === stepOf("language")) return;
  element("language").value = place;
  showLanguage();
}

function showStep() {
  const step = steps[stepOf("color-beta")];
  sayBeta(`${step.beta.toFixed(4)}; words in use: ${step.words}`);
  drawSystem("step-system", step.system);
  draw("step-plane", [frontierLine(curve), marked(step.complexity, step.accuracy)], planeAxes());
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const byName = [...languages.keys()].sort((a, b) => languages[a].name.localeCompare(languages[b].name));
element("language").append(...byName.map((place) => new Option(languages[place].name, place)));
element("language").value = Math.max(languages.findIndex((one) => one.added), 0);
element("row").append(...rows.slice(1, -1).map((name, place) => new Option(name, place + 1, false, name === "F")));
element("language").onchange = showLanguage;
element("row").onchange = () => (showLanguage(), showStep());
element("search").oninput = ({ target }) => {
  const wanted = folded(target.value), starting = byName.find((place) => folded(languages[place].name).startsWith(wanted));
  choose(starting ?? byName.find((place) => folded(languages[place].name).includes(wanted)));
};
const sayBeta = slider("color-beta", steps.length, steps.length >> 1, showStep);
showStep();
showLanguage().then((plane) => {
  for (const event of ["plotly_hover", "plotly_click"]) plane.on(event, ({ points }) => choose(points[0].customdata));
});
