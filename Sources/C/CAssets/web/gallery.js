let lastData = "";
let poller = null;

function describe(item) {
  const state = item.failed ? "failed" : item.messages.length ? "warning" : "";
  return { key: item.key, caption: [state, ...item.tags].filter(Boolean).join(" · "), thumbnail: item.pictures[0] };
}

function show(item) {
  const figures = item.pictures.map((src, index) => make("figure", {}, make("img", { src, alt: `${item.name}, side ${index + 1}` })));
  const older = item.failed && item.pictures.length ? [make("small", {}, "This is the last picture that could be drawn.")] : [];
  const messages = item.messages.map((text) => message(text, item.failed));
  detail.replaceChildren(make("h2", {}, item.name), ...messages, ...older, make("div", { className: "panes" }, ...figures));
}

// A page opened from disk may not fetch files, but it may load scripts. The script calls update().
function poll(file) {
  const script = make("script", { src: `${file}?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    poller = setTimeout(poll, 100, file);
  };
  document.head.append(script);
}

function update(data) {
  if (data.live && poller === null) poller = setTimeout(poll, 100, data.live);
  if (JSON.stringify(data) === lastData) return;
  lastData = JSON.stringify(data);
  const failed = data.items.filter((item) => item.failed).length;
  setItems(data, `${data.items.length} card${data.items.length === 1 ? "" : "s"}${failed ? `, ${failed} failed` : ""}`);
}
