// The grid of the whole deck.
const grid = document.getElementById("grid");
const pollDelay = 100;
// A tile is as high as the first card needs, and this much of its width more for the name.
const labelShare = 0.15;
let tiles = [];
// It outlives a card that is gone for a while.
let chosenKey = null;
let viewedState = null;
let version = null;
// The last data that had all its items.
let base = null;

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function makeTile(item) {
  const state = item.failed ? "failed" : item.messages.length ? "warning" : "";
  const src = item.pictures[0]?.link;
  const node = make(
    "button",
    { className: item.failed ? "tile failed" : "tile", tabIndex: -1, title: [item.name, ...item.tags].join(" · ") },
    src ? make("img", { loading: "lazy", decoding: "async", alt: "", src }) : make("span", { className: "blank" }),
    make("span", { className: "label" }, item.name),
    item.copies !== 1 && make("span", { className: "badge copies" }, `×${item.copies}`),
    state && make("span", { className: "badge mark" }, item.failed ? "failed" : counted(item.messages.length, "warning")),
  );
  node.onclick = () => {
    choose(item.key);
    viewer.showModal();
    refresh();
  };
  return { node, words: [item.name, state, ...item.tags].join(" ").toLowerCase() };
}

function visibleTiles() {
  return tiles.filter((tile) => !tile.node.hidden);
}

function currentTile() {
  const visible = visibleTiles();
  return visible.find((tile) => tile.item.key === chosenKey) ?? visible[0];
}

// Tab reaches only the current tile, and the large view shows that one.
function refresh() {
  const current = currentTile();
  grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  if (current) current.node.tabIndex = 0;

  if (!viewer.open || !current || current.state === viewedState) return;
  viewedState = current.state;
  view(current.item);
}

function choose(key) {
  chosenKey = key;
  refresh();
  if (!viewer.open) currentTile()?.node.focus();
}

function step(count) {
  const visible = visibleTiles();
  const place = visible.indexOf(currentTile()) + count;
  const tile = visible[Math.max(0, Math.min(visible.length - 1, place))];
  if (tile) choose(tile.item.key);
}

function actionFor(key) {
  const sideways = { ArrowLeft: -1, ArrowRight: 1, k: -1, j: 1, Home: -Infinity, End: Infinity }[key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (document.activeElement === filter) return (key === "Enter" || down > 0) && (() => step(0));
  if (sideways) return () => step(sideways);
  if (viewer.open) return down && (() => stepThroughElements(down));
  if (key === "/") return () => filter.focus();
  return down && (() => step(down * getComputedStyle(grid).gridTemplateColumns.split(" ").length));
}

function summarize(items) {
  const copies = items.reduce((sum, item) => sum + item.copies, 0);
  const failed = items.filter((item) => item.failed).length;
  const warned = items.filter((item) => item.messages.length && !item.failed).length;
  const parts = [
    counted(items.length, "card"),
    copies !== items.length && `${copies.toLocaleString("en")} copies`,
    failed && `${failed} failed`,
    warned && `${warned} with warnings`,
  ];
  return parts.filter(Boolean).join(", ");
}

// Tiles that stay are not moved, so the page keeps its place and the focus.
function placeTiles() {
  const wanted = new Set(tiles.map((tile) => tile.node));
  for (const node of [...grid.children]) if (!wanted.has(node)) node.remove();
  let next = grid.firstChild;
  for (const { node } of tiles) {
    if (node === next) next = next.nextSibling;
    else grid.insertBefore(node, next);
  }
}

// A page opened from disk may not fetch files, but it may load scripts.
function load(file, then) {
  const script = make("script", { src: `${file}?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    then?.();
  };
  document.head.append(script);
}

function poll(file) {
  setTimeout(load, pollDelay, file, () => poll(file));
}

// The small script that is polled calls this. The large one, which it names, calls update().
function announce(latest, file) {
  if (latest === version) return;
  version = latest;
  load(file);
}

function update(data) {
  if (data.live && version === null) poll(data.live);
  version = data.version;
  if (!data.base) base = data;
  // This page has missed a version, which its file has by now.
  else if (data.base !== base.version) return location.reload();
  const items = data.items.map((item) => (typeof item === "number" ? base.items[item] : item));

  const hadFocus = grid.contains(document.activeElement);
  const sized = items.flatMap((item) => item.pictures).find((picture) => picture.width);
  grid.style.setProperty("--tile-shape", 1 / (Math.min(2, sized ? sized.height / sized.width : 1) + labelShare));
  tiles = renewEntries(tiles, items, makeTile);
  applyFilter(tiles);
  placeTiles();
  summary.textContent = summarize(items);
  notes.replaceChildren(...data.notes.map((note) => message(note, true)));
  document.getElementById("viewer-notes").replaceChildren(...data.notes.map((note) => message(note, true)));
  refresh();
  if (hadFocus) currentTile()?.node.focus({ preventScroll: true });
}

filter.oninput = () => {
  applyFilter(tiles);
  refresh();
};
viewer.onclose = () => step(0);
document.getElementById("previous").onclick = () => step(-1);
document.getElementById("next").onclick = () => step(1);
document.getElementById("close").onclick = () => viewer.close();
addEventListener("keydown", (event) => {
  const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event.key);
  if (!action) return;
  event.preventDefault();
  action();
});
