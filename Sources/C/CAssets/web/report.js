const slider = make("input", { id: "slider", type: "range", min: 0, max: 100, value: 50 });
const zoom = make("input", { id: "zoom", type: "range", min: 0, max: 6, value: 0 });
const outlines = make("input", { id: "outlines", type: "checkbox", checked: true });
const groupMenu = make("select", { id: "groups", ariaLabel: "Go to a group" });
const controls = make(
  "div",
  { className: "controls" },
  make("label", {}, "Slider", slider),
  make("label", {}, "Zoom", zoom),
  make("label", {}, outlines, "Outlines"),
  make("small", {}, "↑ ↓ card · ← → slider · + − zoom · O outlines"),
);
const rangeKeys = {
  ArrowLeft: [slider, -5],
  ArrowRight: [slider, 5],
  "+": [zoom, 1],
  "=": [zoom, 1],
  "-": [zoom, -1],
};
let shown = null;

function describe(item) {
  const caption = item.caption ?? (item.warnings.length ? `${item.status}, with warnings` : item.status);
  return { key: item.name, caption, thumbnail: item.difference ?? item.actual };
}

// `side` is "expected" or "actual". A box is x, y, width, height and rotation, in the picture's pixels.
function outlinesOn(side) {
  return shown.changes.flatMap((change, index) => {
    if (!change[side]) return [];
    const [x, y, width, height, rotation] = change[side];
    const node = make("div", { className: change.isCause ? "outline" : "outline effect" });
    const scaled = (length) => `calc(${length}px * var(--scale))`;
    Object.assign(node.style, { left: scaled(x), top: scaled(y), width: scaled(width), height: scaled(height) });
    node.style.rotate = `${rotation}deg`;
    node.dataset.change = index;
    return [node];
  });
}

function pane(caption, sources, overlays = []) {
  const images = sources.map((src) => make("img", { src, alt: caption, onload: () => arrange(true) }));
  const view = make("div", { className: "pane" }, make("div", { className: "stack" }, ...images, ...overlays));
  view.onscroll = () => {
    for (const other of detail.querySelectorAll(".pane")) {
      if (other !== view) other.scrollTo(view.scrollLeft, view.scrollTop);
    }
  };
  return make("figure", {}, make("figcaption", {}, caption), view);
}

function panesOf(item) {
  if (!item.difference) return item.actual ? [pane("Actual", [item.actual])] : [];
  return [
    pane("Expected", [item.expected], outlinesOn("expected")),
    pane("Expected | actual", [item.actual, item.expected], [make("div", { className: "edge" })]),
    pane("Actual", [item.actual], outlinesOn("actual")),
    pane("Difference", [item.difference]),
  ];
}

// Pointing at a change picks out its element.
function changeList(item) {
  const lines = item.changes.map((change, index) => {
    const line = make("li", { className: change.isCause ? "" : "effect" }, change.summary);
    line.onpointerenter = line.onpointerleave = (event) => {
      for (const outline of detail.querySelectorAll(`[data-change="${index}"]`)) {
        outline.classList.toggle("pointed", event.type === "pointerenter");
      }
    };
    return line;
  });
  return make("ul", { className: "changes" }, ...lines);
}

function show(item) {
  shown = item;
  groupMenu.value = item.group;
  const hasChanges = item.changes.length > 0;
  const parts = [make("h2", {}, item.name), message(hasChanges ? item.headline : item.message, item.failed)];
  if (hasChanges) parts.push(changeList(item));
  parts.push(...item.warnings.map((warning) => message(warning)));
  if (item.systemFonts.length) {
    parts.push(message(`Uses the system's ${item.systemFonts.join(", ")}, so its golden may not travel.`));
  }
  detail.replaceChildren(...parts, controls, make("div", { className: "panes" }, ...panesOf(item)));
}

// Zoom step 0 fits the pane and each further step doubles; zooming keeps the changed pixels in view.
function arrange(recentres) {
  const images = [...detail.querySelectorAll(".pane img")];
  const width = Math.max(1, ...images.map((image) => image.naturalWidth));
  const height = Math.max(1, ...images.map((image) => image.naturalHeight));
  tile(detail.querySelector(".panes"), width, height);

  for (const view of detail.querySelectorAll(".pane")) {
    const scale = Math.min((view.offsetWidth - 2) / width, (view.offsetHeight - 2) / height) * 2 ** zoom.value;
    resize(view.firstChild, width, height, scale);
    if (recentres) {
      const [x, y, across, down] = shown.bounds ?? [0, 0, width, height];
      view.scrollTo((x + across / 2) * scale - view.clientWidth / 2, (y + down / 2) * scale - view.clientHeight / 2);
    }
    if (view.querySelector(".edge")) placeEdge(view);
  }
}

// The panes stand in a row, a square or a column, whichever shows a picture of that shape largest.
function tile(panes, width, height) {
  if (!panes?.children.length) return;
  const count = panes.children.length;
  const captionHeight = panes.querySelector("figcaption").offsetHeight;
  const fit = (columns) =>
    Math.min(panes.clientWidth / columns / width, (panes.clientHeight / (count / columns) - captionHeight) / height);
  const [best] = [4, 2, 1].filter((columns) => columns <= count).sort((a, b) => fit(b) - fit(a));
  panes.style.setProperty("--columns", best);
}

function resize(stack, width, height, scale) {
  stack.style.width = `${Math.floor(width * scale)}px`;
  stack.style.height = `${Math.floor(height * scale)}px`;
  stack.style.setProperty("--scale", scale);
  stack.classList.toggle("enlarged", scale > 1.5);
  for (const image of stack.querySelectorAll("img")) image.style.width = `${Math.floor(image.naturalWidth * scale)}px`;
}

// The slider runs across what is in view, so it stays usable when zoomed in.
function placeEdge(view) {
  const stack = view.firstChild;
  const [, expected, line] = stack.children;
  const edge = view.scrollLeft + (Math.min(view.clientWidth, stack.offsetWidth) * slider.value) / 100;
  expected.style.clipPath = `polygon(0 0, ${edge}px 0, ${edge}px 100%, 0 100%)`;
  line.style.left = `${Math.min(edge, stack.offsetWidth - 1)}px`;
}

function unusedNote(names) {
  const title = `${names.length.toLocaleString("en")} unused golden${names.length === 1 ? "" : "s"}`;
  const lines = make("ul", {}, ...names.map((name) => make("li", {}, name)));
  return make("details", { id: "unused", className: "message" }, make("summary", {}, title), lines);
}

function update(data) {
  const titles = [...new Set(data.items.map((item) => item.group))];
  groupMenu.append(...titles.map((title) => make("option", { value: title }, title)));
  if (titles.length > 1) filter.after(groupMenu);
  setItems(data, data.summary);
  if (data.unused.length) notes.append(unusedNote(data.unused));
}

slider.oninput = () => arrange(false);
zoom.oninput = () => arrange(true);
outlines.onchange = () => detail.classList.toggle("plain", !outlines.checked);
groupMenu.onchange = () => {
  const title = groupMenu.value;
  filter.value = "";
  choose(rows.find((row) => row.item.group === title).key);
  headings.get(title).scrollIntoView();
};
new ResizeObserver(() => arrange(true)).observe(detail);
addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  if (event.key.toLowerCase() === "o") outlines.click();

  const [input, change] = rangeKeys[event.key] ?? [];
  if (!input || (event.target === zoom && input === slider)) return;
  input.value = Number(input.value) + change;
  input.oninput();
  event.preventDefault();
});
