// Draws each figure that moves, to fit the room it has. Until then, its still picture shows.

(() => {
  const VEGA = new URL("vega.js", document.currentScript.src);
  const AXIS_ROOM = 66; // pixels beside a panel, for its ticks and the axis's title
  const NAMES_ROOM = 40; // and more, where the ticks are names
  const NARROWEST = 220; // panels that would be narrower stand one above another instead
  const WIDEST = 400;
  const FLATTEST = 0.5; // of its height, the least that a panel keeps in order to fit the screen
  const FLATTEST_NAMED = 0.8; // or its names would touch
  const TOP_BAR = 64;

  // Vega is large, so it is fetched only once a figure has been unfolded.
  let vegaLoaded;
  const loadVega = () =>
    (vegaLoaded ??= new Promise((onload, onerror) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: VEGA, onload, onerror }));
    }));

  // The notebook's chart has a fixed size, and its readout is a title that cannot wrap.
  // Stacked panels give up as much of their height as they can, up to `excess` pixels in all.
  function fitted(original, room, settings, excess) {
    const { title, hconcat: columns, ...chart } = structuredClone(original);
    const panels = columns.flatMap((column) => column.vconcat);
    const named = (panel) => !panel.encoding.y.axis.title;
    const free = room - (panels.some(named) ? NAMES_ROOM : 0);
    const abreast = free / columns.length - AXIS_ROOM >= NARROWEST;
    const width = Math.min(WIDEST, Math.floor(free / (abreast ? columns.length : 1)) - AXIS_ROOM);
    const spare = (panel) => panel.height * (1 - (named(panel) ? FLATTEST_NAMED : FLATTEST));
    const share = Math.min(1, excess / panels.reduce((sum, panel) => sum + spare(panel), 0));
    for (const panel of panels) {
      const square = panel.width === panel.height;
      if (!abreast) panel.height -= Math.ceil(share * spare(panel));
      panel.width = square && !abreast ? Math.min(width, panel.height) : width;
      if (square) panel.height = panel.width;
    }
    for (const param of chart.params) {
      if (param.name in settings) param.value = settings[param.name];
    }
    const layout = abreast ? { hconcat: columns } : { vconcat: panels };
    return { ...chart, ...layout, background: null, padding: 2, spacing: abreast ? 14 : 6 };
  }

  const unbroken = (sentence) => sentence.replace(/\s=\s/g, "\xa0=\xa0");

  function animate(figure) {
    const original = JSON.parse(figure.querySelector("script").textContent);
    const live = Object.assign(document.createElement("div"), { className: "moving-live" });
    live.innerHTML = `<div class="moving-chart"></div>
      <div class="moving-desk">
        <div class="moving-readout"><output></output></div>
        <div class="moving-controls"></div>
      </div>`;
    const [canvas, readout, controls] = live.querySelectorAll(
      ".moving-chart, output, .moving-controls",
    );
    const settings = {};
    let drawn, drawnRoom;

    async function fit() {
      const room = figure.clientWidth;
      if (!room || room === drawnRoom) return;
      drawnRoom = room;
      await loadVega();
      figure.setAttribute("aria-busy", true);
      await draw(room, 0);
      const excess = live.offsetHeight + TOP_BAR - innerHeight;
      if (excess > 0) await draw(room, excess);
      figure.removeAttribute("aria-busy");
    }

    async function draw(room, excess) {
      drawn?.finalize();
      controls.replaceChildren();
      figure.append(live);
      drawn = await vegaEmbed(canvas, fitted(original, room, settings, excess), {
        bind: controls,
        defaultStyle: false,
      });
      const { view } = drawn;
      const sentences = view.data("states").map((state) => state.readout);
      const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
      readout.parentElement.dataset.longest = unbroken(longest);
      const say = () => (readout.textContent = unbroken(view.signal("readout")));
      view.addSignalListener("readout", say);
      say();
      for (const { name } of original.params.filter((param) => param.bind)) {
        view.addSignalListener(name, (_, value) => (settings[name] = value));
      }
      for (const group of controls.querySelectorAll(".vega-bind-radio")) {
        group.role = "radiogroup";
        group.ariaLabel = group.parentElement.querySelector(".vega-bind-name").textContent;
      }
      for (const slider of controls.querySelectorAll("[type=range]")) {
        slider.ariaLabel = slider.parentElement.querySelector(".vega-bind-name").textContent;
      }
      figure.classList.add("drawn");
    }

    let queue = Promise.resolve();
    new ResizeObserver(() => (queue = queue.then(fit))).observe(figure);
  }

  document.querySelectorAll(".moving").forEach(animate);
})();
