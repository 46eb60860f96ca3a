// Tell wide.css and print.css how many ems wide each formula, table and printout must be.

const LONG_FORMULA_EMS = 13; // any line has room for a shorter one

function measureWidths() {
  const parts = [...document.querySelectorAll("article :is(mjx-math, table, pre)")];
  // Every width is read before any is set, so that the page is laid out only once.
  document.body.classList.add("measuring");
  const closed = document.querySelectorAll("article details:not([open])");
  for (const fold of closed) fold.open = true;
  const widths = parts.map((part) => {
    return part.getBoundingClientRect().width / parseFloat(getComputedStyle(part).fontSize);
  });
  for (const fold of closed) fold.open = false;
  document.body.classList.remove("measuring");
  parts.forEach((part, place) => {
    part.style.setProperty("--ems", Math.max(widths[place], 1) * 1.03); // borders do not shrink
    part.closest("span.math")?.classList.toggle("long", widths[place] > LONG_FORMULA_EMS);
  });
}

// Settles once the page has its final layout.
window.fitted = new Promise((resolve) => window.addEventListener("load", resolve))
  .then(() => window.MathJax?.startup?.promise)
  .then(measureWidths);
