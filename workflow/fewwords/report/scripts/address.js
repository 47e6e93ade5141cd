// What the reader has chosen. The page's address is its only store, and everything is drawn from
// that, so a reload, a sent link and the Back button all show the same.

let chosen = new URLSearchParams(location.search);
const watchers = [];

export const choice = (key) => chosen.get(key);

// Calls `show` now, and whenever one of `keys` changes.
export function watch(keys, show) {
  watchers.push({ keys, show });
  show();
}

function adopt(next) {
  const before = chosen;
  chosen = next;
  for (const { keys, show } of watchers) {
    if (keys.some((key) => before.get(key) !== next.get(key))) show();
  }
}

// Shows `changes` without writing them to the address, which browsers allow only so often.
// An empty value means the default.
export function preview(changes) {
  const next = new URLSearchParams(chosen);
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") next.delete(key);
    else next.set(key, value);
  }
  adopt(next);
}

// The address will also lead to the explorer or section around `control`.
export function choose(changes, control) {
  const place = control.closest(".explorer[id], section[id]").id;
  preview(changes);
  try {
    history.replaceState(null, "", `?${chosen}#${place}`);
  } catch {
    // A mail program's preview has no address of its own. The explorers work without one.
  }
}

addEventListener("popstate", () => adopt(new URLSearchParams(location.search)));
