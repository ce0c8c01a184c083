"use strict";
// The sidebar that both pages share. A page supplies describe(item) and show(item).
const [list, filter, detail] = ["list", "filter", "detail"].map((id) => document.getElementById(id));
let rows = [];
let chosenKey = null;
let shownState = null;

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const message = (text, failed) => make("p", { className: failed ? "message failed" : "message" }, text);
const visibleRows = () => rows.filter((row) => !row.node.hidden);
const currentRow = () => visibleRows().find((row) => row.key === chosenKey) ?? visibleRows()[0];

function makeRow(item, { key, caption, thumbnail }) {
  const picture = thumbnail && make("img", { loading: "lazy", decoding: "async", alt: "", src: thumbnail });
  const words = make("span", {}, make("span", {}, item.name), make("small", {}, caption));
  const node = make("div", { role: "option", className: item.failed ? "failed" : "" }, picture, words);
  node.onclick = () => choose(key);
  return { item, key, node, state: JSON.stringify(item), words: `${item.name} ${caption}`.toLowerCase() };
}

// Rows that have not changed are kept, and the choice outlives a card that is gone for a while.
function setItems(data, summary) {
  const known = new Map(rows.map((row) => [row.state, row]));
  rows = data.items.map((item) => {
    const row = known.get(JSON.stringify(item)) ?? makeRow(item, describe(item));
    known.delete(row.state);
    return row;
  });
  const top = list.scrollTop;
  list.replaceChildren(...rows.map((row, index) => Object.assign(row.node, { id: `row-${index}` })));
  list.scrollTop = top;
  document.getElementById("summary").textContent = summary;
  document.getElementById("notes").replaceChildren(...data.notes.map((note) => message(note, true)));
  refresh();
}

function refresh() {
  const terms = filter.value.toLowerCase().replaceAll("tag:", "").split(/\s+/);
  for (const row of rows) row.node.hidden = !terms.every((term) => row.words.includes(term));
  const current = currentRow();
  for (const row of rows) row.node.ariaSelected = row === current;
  list.setAttribute("aria-activedescendant", current?.node.id ?? "");
  if (current?.state === shownState) return;
  shownState = current?.state;
  if (current) show(current.item);
  else detail.replaceChildren(message("No card to show."));
}

function choose(key) {
  chosenKey = key;
  refresh();
  currentRow()?.node.scrollIntoView({ block: "nearest" });
}

function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey) && (event.target !== filter || /^Arrow(Up|Down)$/.test(event.key));
}

filter.oninput = refresh;
addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: 10, PageUp: -10 }[event.key];
  const visible = visibleRows();
  if (event.key === "/") filter.focus();
  else if (step && visible.length) choose(visible[Math.max(0, Math.min(visible.length - 1, visible.indexOf(currentRow()) + step))].key);
  else return;
  event.preventDefault();
});
