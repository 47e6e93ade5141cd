// On paper nothing can be opened, so closed parts are open while the page is printed.

const closed = [];

addEventListener("beforeprint", () => {
  closed.push(...document.querySelectorAll("details:not([open])"));
  for (const part of closed) part.open = true;
});

addEventListener("afterprint", () => {
  for (const part of closed.splice(0)) part.open = false;
});
