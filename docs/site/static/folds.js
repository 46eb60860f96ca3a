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

function showHits(article) {
  // The marks appear a moment after they are asked for.
  new MutationObserver((changes, observer) => {
    const hits = [...article.querySelectorAll(".highlighted")];
    if (hits.length) observer.disconnect();
    hits.filter((hit) => !hit.closest("summary")).forEach(unfold);
  }).observe(article, { childList: true, subtree: true });
  // Sphinx does not do this itself, since the theme makes every page look like the search page.
  SphinxHighlight.highlightSearchWords();
}

document.addEventListener("DOMContentLoaded", () => {
  const article = document.querySelector("article.bd-article");
  if (article && document.referrer.includes("/search.html")) showHits(article);
  showLinked();
});

// Typesetting changes the height of everything above the target.
window.addEventListener("load", () => window.MathJax?.startup?.promise.then(showLinked));
window.addEventListener("hashchange", showLinked);
