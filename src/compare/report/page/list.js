// The list of results, its filters, and the keys.
(() => {
  const PAN = 80, PAGE = 20;
  const entries = JSON.parse(byId("results").textContent).map((one, index) => ({ ...one, index }));
  const list = byId("list"), search = byId("search");
  const counts = new Map();
  for (const { result } of entries) counts.set(result.status, (counts.get(result.status) ?? 0) + 1);
  const failures = entries.length - (counts.get("same") ?? 0);
  const shownStatuses = new Set([...counts.keys()].filter(status => status !== "same" || !failures));
  let shown = [], current = null;

  function withStatus(node, status) {
    node.dataset.status = status;
    return node;
  }

  function makeRow(entry) {
    const { percent, result: { status, different_pixels: pixels } } = entry;
    const amount = percent < 0.01 ? `${pixels} px` : `${percent.toFixed(2)}%`;
    const badge = status === "different" && pixels ? amount : status;
    const row = element("div", "", element("bdi", "", entry.name),
                        withStatus(element("span", "", badge), status));
    row.id = `row-${entry.index}`;
    row.setAttribute("role", "option");
    row.onclick = () => select(entry);
    return row;
  }

  function reasonOf({ status, reason, different_pixels: pixels }) {
    if (status !== "same") return reason;
    return pixels ? `passes, with ${pixels.toLocaleString("en")} px that differ` : "passes";
  }

  function select(entry) {
    current?.row.removeAttribute("aria-selected");
    current = entry;
    entry?.row.setAttribute("aria-selected", true);
    entry?.row.scrollIntoView({ block: "nearest" });
    list.setAttribute("aria-activedescendant", entry?.row.id ?? "");
    byId("name").textContent = entry?.name ?? "No image fits the filter";
    withStatus(byId("reason"), entry?.result.status).textContent =
      entry ? reasonOf(entry.result) : "";
    viewer.show(entry);
  }

  function move(steps) {
    select(shown[Math.max(0, Math.min(shown.indexOf(current) + steps, shown.length - 1))]);
  }

  function filter() {
    const text = search.value.toLowerCase();
    shown = entries.filter(entry => shownStatuses.has(entry.result.status) &&
                                    entry.name.toLowerCase().includes(text));
    const rows = document.createDocumentFragment();
    for (const entry of shown) rows.append(entry.row ??= makeRow(entry));
    list.replaceChildren(rows);
    select(shown.includes(current) ? current : shown[0]);
  }

  for (const [status, count] of counts) {
    const button = withStatus(element("button", "", `${count} ${status}`), status);
    button.setAttribute("aria-pressed", shownStatuses.has(status));
    button.onclick = () => {
      if (!shownStatuses.delete(status)) shownStatuses.add(status);
      button.setAttribute("aria-pressed", shownStatuses.has(status));
      filter();
    };
    byId("statuses").append(button);
  }

  const keys = {
    j: () => move(1), ArrowDown: () => move(1), PageDown: () => move(PAGE),
    k: () => move(-1), ArrowUp: () => move(-1), PageUp: () => move(-PAGE),
    End: () => move(Infinity), Home: () => move(-Infinity),
    ArrowLeft: () => viewer.nudge(-1), ArrowRight: () => viewer.nudge(1),
    "+": () => viewer.zoomBy(1), "=": () => viewer.zoomBy(1), "-": () => viewer.zoomBy(-1),
    0: viewer.fit, z: viewer.zoomToChanges, "/": () => search.select(),
  };
  const shiftedKeys = {
    ArrowLeft: () => viewer.pan(-PAN, 0), ArrowRight: () => viewer.pan(PAN, 0),
    ArrowUp: () => viewer.pan(0, -PAN), ArrowDown: () => viewer.pan(0, PAN),
  };
  const searchKeys = {
    ArrowDown: keys.ArrowDown, ArrowUp: keys.ArrowUp,
    Enter: () => list.focus(), Escape: () => list.focus(),
  };
  for (const button of document.querySelectorAll("[data-key]")) {
    keys[button.dataset.key] ??= () => viewer.choose(button.dataset.view);
    button.onclick = keys[button.dataset.key];
  }
  addEventListener("keydown", event => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = event.target === search ? searchKeys[key]
                                           : (event.shiftKey && shiftedKeys[key]) || keys[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  search.addEventListener("input", filter);

  const summary = `${failures || entries.length} of ${entries.length} ${failures ? "failed" : "passed"}`;
  byId("summary").textContent = summary;
  document.title = `${summary} – fragfx compare`;
  filter();
})();
