const slider = make("input", { id: "slider", type: "range", min: 0, max: 100, value: 50 });
const zoom = make("input", { id: "zoom", type: "range", min: 0, max: 6, value: 0 });
const controls = make(
  "div",
  { className: "controls" },
  make("label", {}, "Slider", slider),
  make("label", {}, "Zoom", zoom),
  make("small", {}, "↑ ↓ card · ← → slider · + − zoom"),
);
let shown = null;

const describe = (item) => ({ key: item.name, caption: item.status, thumbnail: item.difference ?? item.actual });

function pane(caption, ...sources) {
  const images = sources.map((src) => make("img", { src, alt: caption, onload: () => arrange(true) }));
  const stack = make("div", { className: "stack" }, ...images, sources.length > 1 && make("div", { className: "edge" }));
  const view = make("div", { className: "pane" }, stack);
  view.onscroll = () => {
    for (const other of detail.querySelectorAll(".pane")) if (other !== view) other.scrollTo(view.scrollLeft, view.scrollTop);
  };
  return make("figure", {}, make("figcaption", {}, caption), view);
}

function show(item) {
  shown = item;
  const panes = item.difference
    ? [pane("Expected", item.expected), pane("Expected | actual", item.actual, item.expected), pane("Actual", item.actual), pane("Difference", item.difference)]
    : item.actual ? [pane("Actual", item.actual)] : [];
  const fonts = item.systemFonts.length ? [message(`Uses the system's ${item.systemFonts.join(", ")}, so its golden may not travel.`)] : [];
  detail.replaceChildren(make("h2", {}, item.name), message(item.message, item.failed), ...fonts, controls, make("div", { className: "panes" }, ...panes));
}

// Zoom step 0 fits the pane and each further step doubles; zooming keeps the changed pixels in view.
function arrange(recentres) {
  const images = [...detail.querySelectorAll(".pane img")];
  const [width, height] = ["naturalWidth", "naturalHeight"].map((side) => Math.max(1, ...images.map((image) => image[side])));
  for (const view of detail.querySelectorAll(".pane")) {
    const scale = Math.min((view.offsetWidth - 2) / width, (view.offsetHeight - 2) / height) * 2 ** zoom.value;
    const [stack, cut] = [view.firstChild, (width * scale * slider.value) / 100];
    Object.assign(stack.style, { width: `${Math.floor(width * scale)}px`, height: `${Math.floor(height * scale)}px` });
    stack.classList.toggle("enlarged", scale > 1.5);
    for (const image of stack.querySelectorAll("img")) image.style.width = `${Math.floor(image.naturalWidth * scale)}px`;
    const [x, y, w, h] = shown.bounds ?? [0, 0, width, height];
    if (recentres) view.scrollTo((x + w / 2) * scale - view.clientWidth / 2, (y + h / 2) * scale - view.clientHeight / 2);
    if (stack.children.length < 3) continue;
    // The slider runs across what is in view, so it stays usable when zoomed in.
    const edge = zoom.value > 0 ? view.scrollLeft + (view.clientWidth * slider.value) / 100 : cut;
    stack.children[1].style.clipPath = `polygon(0 0, ${edge}px 0, ${edge}px 100%, 0 100%)`;
    stack.children[2].style.left = `${Math.min(edge, stack.offsetWidth - 1)}px`;
  }
}

slider.oninput = () => arrange(false);
zoom.oninput = () => arrange(true);
addEventListener("resize", () => arrange(true));
addEventListener("keydown", (event) => {
  const [input, step] = { ArrowLeft: [slider, -5], ArrowRight: [slider, 5], "+": [zoom, 1], "=": [zoom, 1], "-": [zoom, -1] }[event.key] ?? [];
  if (!input || !isShortcut(event) || (event.target === zoom && input === slider)) return;
  input.value = Number(input.value) + step;
  input.oninput();
  event.preventDefault();
});

function update(data) {
  const failed = data.items.filter((item) => item.failed).length;
  setItems(data, `${failed} failed, ${data.items.length - failed} passed`);
}
