"use strict";
// Only shows and hides: every highlight is already in the page.

const [query, state, shown, none, labels] = ["query", "state", "shown", "none", "labels"].map((id) =>
  document.getElementById(id),
);
const articles = [...document.querySelectorAll("article")];
const texts = [];

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function searchable(article) {
  const parts = [...article.querySelectorAll("header, .note, .text")];
  return fold(parts.map((part) => part.textContent).join("\n"));
}

function filter() {
  const words = fold(query.value).split(/\s+/).filter(Boolean);
  let count = 0;
  articles.forEach((article, index) => {
    const matches =
      (!state.value || article.classList.contains(state.value)) &&
      words.every((word) => (texts[index] ??= searchable(article)).includes(word));
    article.toggleAttribute("hidden", !matches);
    count += matches;
  });
  shown.value = count < articles.length ? `${count.toLocaleString("en")} of ${articles.length.toLocaleString("en")}` : "";
  none.hidden = count > 0 || !articles.length;
}

let typing;
query.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(filter, 150);
});
state.addEventListener("change", filter);

// One style rule per hidden label costs the same however many documents there are.
const hiddenLabels = new CSSStyleSheet();
document.adoptedStyleSheets = [hiddenLabels];
labels.addEventListener("change", () => {
  const off = [...labels.querySelectorAll("input:not(:checked)")].map((box) => box.parentElement.classList[0]);
  const rules = off.map((name) => `mark.${name} { all: unset !important } mark.${name} > i, tr.${name} { display: none }`);
  hiddenLabels.replaceSync(rules.join("\n"));
});

filter();
