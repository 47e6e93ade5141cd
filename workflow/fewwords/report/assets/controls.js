const BLUE = "#0072B2", VERMILION = "#D55E00";
const element = (id) => document.getElementById(id);

// Plotly reads a little HTML in labels, and names must show as typed.
const asTyped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function draw(id, traces, layout) {
  const shared = { margin: { l: 45, r: 8, t: 8, b: 42 }, font: { size: 12 }, showlegend: false, dragmode: false };
  return Plotly.react(id, traces, { ...shared, ...layout }, { displayModeBar: false, responsive: true });
}

const axis = (text, more) => ({ title: { text, standoff: 6 }, zeroline: false, ...more });
const planeAxes = (x, y) => ({ xaxis: axis("Complexity (bits)", { range: x }), yaxis: axis("Accuracy (bits)", { range: y }) });
const frontierLine = (curve) => ({
  x: curve.complexity, y: curve.accuracy, mode: "lines", line: { color: "black" }, name: "IB frontier", hoverinfo: "skip",
});
const marked = (complexity, accuracy) => ({
  x: [complexity], y: [accuracy], mode: "markers", showlegend: false, hoverinfo: "skip", cliponaxis: false,
  marker: { symbol: "circle-open", size: 16, color: VERMILION, line: { width: 3 } },
});

// Sets up a slider over `count` steps, and returns a function that writes its value in words.
function slider(id, count, start, onInput) {
  const input = element(id);
  Object.assign(input, { max: count - 1, value: start, oninput: onInput });
  return (text) => {
    input.setAttribute("aria-valuetext", text);
    input.nextElementSibling.value = text;
  };
}
const stepOf = (id) => Number(element(id).value);

function describe(id, entries) {
  const cell = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  element(id).replaceChildren(...entries.flatMap(([term, value]) => [cell("dt", term), cell("dd", value)]));
}
