// The search page. Pagefind finds the sections that have the words; here they are ranked by the
// whole phrase, and each is linked at its best passage. search.py makes the index.

const PAGE_OF_RESULTS = 20;
const SNIPPET_WORDS = 40;
// What a reader types, and how the pages may write it. Both are searched for.
const SPELLINGS = [
  [/\balpha\b/gi, "α"],
  [/\bbeta\b/gi, "β"],
  [/\blambda\b/gi, "λ"],
  [/\bsigma\b/gi, "σ"],
  [/\bc_p\b/gi, "Cp"],
  [/\br(\^?2|[ -]squared)\b/gi, "R²"],
  [/\b(one|1)[ -]?se\b/gi, "one standard error"],
  [/(\w{3})iz(?=e|ing|ation)/gi, "$1is"],
];

// Pagefind's requests are answered from search-index.js, so no server is needed.
async function startPagefind() {
  const file = (name) => `data:text/javascript;base64,${PAGEFIND_FILES[name]}`;
  const basePath = "/packed/";
  const realFetch = window.fetch;
  window.fetch = (url, ...options) => {
    const name = String(url).match(/\/packed\/([^?]*)/)?.[1];
    return realFetch(name ? file(name) : url, ...options);
  };
  const source = await (await realFetch(file("pagefind.js"))).blob();
  const pagefind = await import(URL.createObjectURL(source));
  await pagefind.options({ basePath, noWorker: true });
  return pagefind;
}

function terms(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

// Where the phrase starts among the words. Hyphens, other punctuation and a plural do not matter.
function occurrences(phrase, words) {
  const parts = words.flatMap((word, place) => terms(word).map((term) => ({ term, place })));
  const singular = (term) => (term?.length > 3 ? term.replace(/s$/, "") : term);
  const startsAt = (start) =>
    phrase.every((term, step) => singular(term) === singular(parts[start + step]?.term));
  return parts.filter((_, start) => startsAt(start)).map(({ place }) => place);
}

function passages(section, phrase) {
  const words = section.content.split(" ");
  return section.anchors.map(({ id, element, location }, number) => {
    const own = words.slice(location, section.anchors[number + 1]?.location);
    const hits = section.locations.map((hit) => hit - location).filter((hit) => hit in own);
    const variety = new Set(hits.map((hit) => terms(own[hit])[0]?.slice(0, 3))).size;
    const phrases = occurrences(phrase, own);
    const isCode = element === "div";
    // Prose with the phrase, then code with it, then prose with the most of its words.
    const merit = phrases.length ? (isCode ? 1000 : 2000) : variety * (isCode ? 0.1 : 1);
    return { id, words: own, hits, phrases, isCode, merit };
  });
}

function judged(section, query, share) {
  const phrase = terms(query);
  const { title, page, link, weight, defines = "" } = section.meta;
  const all = passages(section, phrase);
  const inHeading = occurrences(phrase, title.split(" ")).length > 0;
  const prose = all.filter(({ isCode }) => !isCode);
  const mentions = prose.flatMap(({ phrases }) => phrases).length;
  const best = inHeading ? prose[0] : [...all].sort((a, b) => b.merit - a.merit)[0];
  const isHeading = inHeading && terms(title).length === phrase.length;
  const isItsName = /[_.]/.test(query) && `.${title}`.endsWith(`.${query}`);
  const isDefined = occurrences(phrase, defines.split(" ")).length > 0;
  const prominence = isHeading ? 6 : inHeading ? 3 : 0;
  const evidence = prominence + 2 * isDefined + Math.sqrt(Math.min(mentions, 9)) + share / 2;
  return {
    title,
    page,
    passage: best,
    link: inHeading || !best?.merit ? link : link.replace(/#.*/, `#${best.id}`),
    tier: isItsName ? 3 : inHeading || mentions ? 2 : best?.phrases.length ? 1 : 0,
    score: weight * evidence,
  };
}

// Pagefind shortens a word until something matches, and takes it for the start of a longer one.
// In quotes it does neither, and still matches the word's other forms.
async function sectionsWith(pagefind, term) {
  const { results } = await pagefind.search(`"${term}"`);
  return new Set(results.map(({ id }) => id));
}

async function matches(pagefind, query) {
  const words = query.replace(/[-–]/g, " ");
  const { results } = await pagefind.search(words);
  const wanted = terms(query);
  const holders = await Promise.all(wanted.map((term) => sectionsWith(pagefind, term)));
  const found = results.map(async ({ id, score, data }) => {
    const section = await data();
    const written = terms(`${section.meta.page} ${section.content}`);
    const isTrue = wanted.every((term, place) => holders[place].has(id) || written.includes(term));
    return isTrue ? [judged(section, query, score / results[0].score || 0)] : [];
  });
  return (await Promise.all(found)).flat();
}

async function search(typed) {
  const pagefind = await startPagefind();
  const plain = typed.replace(/["“”$\\]/g, "").trim();
  const respelled = SPELLINGS.reduce((text, spelling) => text.replace(...spelling), plain);
  const found = [];
  for (const query of new Set([plain, respelled])) found.push(...(await matches(pagefind, query)));
  found.sort((a, b) => b.tier - a.tier || b.score - a.score);
  const keys = found.map(({ page, title }) => `${page} ${title}`);
  return found.filter((_, place) => keys.indexOf(keys[place]) === place);
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function snippet({ words, hits, phrases, isCode }) {
  const marked = (place) => element("mark", {}, words[place]);
  if (isCode) {
    const names = [...new Set(hits)].slice(0, 5).flatMap((place) => [" ", marked(place)]);
    return names.length ? ["In the code:", ...names] : [];
  }
  const first = phrases[0] ?? hits[0] ?? 0;
  const start = first < SNIPPET_WORDS / 2 ? 0 : first - SNIPPET_WORDS / 4;
  const shown = words.slice(start, start + SNIPPET_WORDS).flatMap((word, step) => {
    return [hits.includes(start + step) ? marked(start + step) : word, " "];
  });
  return [start ? "… " : "", ...shown, start + SNIPPET_WORDS < words.length ? "…" : ""];
}

function entry({ title, page, link, passage }) {
  return element(
    "li",
    {},
    element("a", { href: link }, title),
    element("span", { className: "page" }, page === title ? "" : page),
    element("p", { className: "context" }, ...(passage ? snippet(passage) : [])),
  );
}

async function showResults() {
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  const [status, list] = document.getElementById("search-results").children;
  const field = document.querySelector(".bd-search-container input");
  field.value = query;
  if (!query) return field.focus();
  status.textContent = "Searching…";
  const results = await search(query).catch((error) => {
    status.textContent = "The search could not run in this browser.";
    throw error;
  });
  status.textContent = results.length
    ? `Search finished: ${results.length} ${results.length > 1 ? "sections" : "section"}.`
    : "Search finished: no section has all of those words. Try fewer, or another spelling.";
  const more = element("button", { className: "plain" }, "Show more");
  more.onclick = () => {
    list.append(...results.splice(0, PAGE_OF_RESULTS).map(entry));
    more.hidden = !results.length;
  };
  list.after(more);
  more.click();
}

showResults();
