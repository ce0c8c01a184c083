"use strict";
// What the report and the gallery share.
const filter = document.getElementById("filter");
const notes = document.getElementById("notes");
const summary = document.getElementById("summary");

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function message(text, failed) {
  return make("p", { className: failed ? "message failed" : "message" }, text);
}

// Hides the nodes of the entries whose words lack one of the filter's.
function applyFilter(entries) {
  const terms = filter.value.toLowerCase().replaceAll("tag:", "").split(/\s+/);
  for (const entry of entries) entry.node.hidden = !terms.every((term) => entry.words.includes(term));
}

// One entry for each item. Those that have not changed are kept, so that their pictures are not loaded again.
function renewEntries(entries, items, makeEntry) {
  const known = new Map(entries.map((entry) => [entry.state, entry]));
  const states = new Map(entries.map((entry) => [entry.item, entry.state]));
  return items.map((item) => {
    const state = states.get(item) ?? JSON.stringify(item);
    const entry = known.get(state) ?? { ...makeEntry(item), state };
    known.delete(state);
    entry.item = item;
    return entry;
  });
}
