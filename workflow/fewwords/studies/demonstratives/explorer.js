const { beta, gamma, winner, paradigms } = DATA.demonstratives;

function show() {
  const column = stepOf("paradigm-beta"), row = stepOf("paradigm-gamma"), best = paradigms[winner[row][column]];
  sayBeta(beta[column].toFixed(2));
  sayGamma(`${Number(gamma[row].toPrecision(2))} bits per pattern`);
  const letters = best.paradigm.replaceAll("/", "");
  document.querySelectorAll(".paradigm td").forEach((cell, place) => {
    cell.textContent = letters[place];
    cell.style.background = `hsl(${(137 * letters.charCodeAt(place)) % 360} 60% 88%)`;
  });
  describe("paradigm-scores", [
    ["Paradigm", best.paradigm], ["Languages that have it", best.languages], ["Complexity", best.complexity],
    ["Accuracy", best.accuracy], ["Patterns (2 is the most regular)", best.consistency],
  ]);
}

const irregular = Math.max(winner[0].findIndex((place) => paradigms[place].consistency > 2), 0);
const sayBeta = slider("paradigm-beta", beta.length, irregular, show);
const sayGamma = slider("paradigm-gamma", gamma.length, 0, show);
show();
