// Open the folds around whatever the reader came for: a linked heading, or the hits of a search.

function unfold(element) {
  for (let fold = element; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
}

function linked() {
  return document.getElementById(decodeURIComponent(location.hash.slice(1)));
}

function showLinked() {
  const target = linked();
  if (!target) return;
  unfold(target);
  target.scrollIntoView({ behavior: "instant" });
}

document.addEventListener("DOMContentLoaded", () => {
  // Sphinx marks the hits a moment after the page is ready.
  const article = document.querySelector("article.bd-article");
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    added.filter((node) => node.classList?.contains("highlighted")).forEach(unfold);
  }).observe(article, { childList: true, subtree: true });
  showLinked();
});

// Typesetting changes the height of everything above the target.
window.addEventListener("load", () => window.MathJax?.startup?.promise.then(showLinked));
window.addEventListener("hashchange", showLinked);
