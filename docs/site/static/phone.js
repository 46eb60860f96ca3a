// For small screens: a tap in a drawer closes it, and a tap on a figure enlarges it.

function enlarge(figure) {
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.ariaLabel = "Enlarged figure";
  dialog.innerHTML = '<button type="button">Close</button><div tabindex="0"><img></div>';
  Object.assign(dialog.querySelector("img"), { src: figure.src, alt: figure.alt });
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog.querySelector("div");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  target.closest("a[href]")?.closest("dialog[id$=sidebar-modal]")?.close();

  const link = target.closest("article a");
  if (link && !link.matches(".image-reference")) return;
  const figure = link?.querySelector("img") ?? target.closest("article img");
  if (!figure || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The spot that was tapped comes to the middle of the screen.
  const { left, width } = figure.getBoundingClientRect();
  const view = enlarge(figure);
  view.scrollLeft = ((event.clientX - left) / width) * view.scrollWidth - view.clientWidth / 2;
});
