// Open folds: around a linked passage, all of them on request, and the lesson's for the printer.

function showLinked() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  for (let fold = target; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
  target.scrollIntoView({ behavior: "instant" });
}

function addUnfoldButton() {
  const folds = [...document.querySelectorAll("article details:is(.fold, .hide)")];
  if (!folds.length) return;
  const button = Object.assign(document.createElement("button"), { className: "plain" });
  const allOpen = () => folds.every((fold) => fold.open);
  const label = () => (button.textContent = allOpen() ? "Fold everything" : "Unfold everything");
  button.addEventListener("click", () => {
    const open = !allOpen();
    for (const fold of folds) fold.open = open;
    label();
  });
  document.addEventListener("toggle", label, true);
  label();
  document.querySelector("article .get > p").after(button);
}

let restoreScreen = null;

function preparePaper() {
  if (restoreScreen) return;
  const closed = document.querySelectorAll("article details.fold:not([open])");
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  for (const fold of closed) fold.open = true;
  dataset.theme = "light";
  restoreScreen = () => {
    for (const fold of closed) fold.open = false;
    dataset.theme = theme;
    restoreScreen = null;
  };
}

document.addEventListener("DOMContentLoaded", () => {
  addUnfoldButton();
  showLinked();
});
// Typesetting changes the height of everything above the target.
window.addEventListener("load", () => Promise.resolve(window.fitted).then(showLinked));
window.addEventListener("hashchange", showLinked);
window.addEventListener("beforeprint", preparePaper);
window.addEventListener("afterprint", () => restoreScreen?.());
matchMedia("print").addEventListener("change", ({ matches }) => {
  if (matches) preparePaper();
  else restoreScreen?.();
});
