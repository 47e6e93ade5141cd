// Finding and making elements. Text only ever becomes a text node, so users' names show as typed.

export const byId = (id) => document.getElementById(id);
export const dataOf = (study) => JSON.parse(byId(`data-${study}`).textContent);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(onClick, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

// Replaces a list of buttons. The keyboard's focus stays on the one with the same data-key.
export function replaceButtons(holder, buttons) {
  const key = holder.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  holder.replaceChildren(...buttons);
  buttons.find((one) => key && one.dataset?.key === key)?.focus();
}

export function onClick(selector, act) {
  document.addEventListener("click", ({ target }) => {
    const clicked = target.closest(selector);
    if (clicked) act(clicked);
  });
}

// Fills a <dl> from [term, value] pairs.
export function describe(list, entries) {
  list.replaceChildren(...entries.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))));
}

export const fixed = (value, digits = 3) => (value === null ? "none" : value.toFixed(digits));
export const percent = (share) => `${Math.round(100 * share)}%`;
