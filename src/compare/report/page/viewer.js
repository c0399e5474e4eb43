// Shows one pair. All panes look through one camera. Names only ever become text nodes.
"use strict";

const byId = id => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const viewer = (() => {
  const MAX_ZOOM = 64, BLINK_MS = 500;
  const panes = byId("panes"), slider = byId("slider");
  const camera = { x: 0, y: 0, zoom: 1, isFitted: true }; // x and y: the pixel at the centre
  let entry = null, images = {}, canvas = { width: 1, height: 1 };
  let chosenView = "sides", blinker = 0, showsActual = false;

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const hasBoth = () => ["different", "size", "profile"].includes(entry?.result.status);
  const view = () => (hasBoth() ? chosenView : "sides");
  const portBox = () => panes.querySelector(".port")?.getBoundingClientRect();
  const zoomToFit = (box, size) => Math.min(box.width / size.width, box.height / size.height);

  function roles() {
    if (hasBoth()) return ["golden", "actual", "difference"];
    if (!entry?.result.width) return [];
    return { missing: ["golden"], new: ["actual"] }[entry.result.status] ?? [];
  }

  function layer(role) {
    const absence = !(role in images) || document.readyState === "loading"
      ? "Loading…"
      : "This image is too large for the browser, or for the room that was left in the report.";
    const made = element("div", "layer", images[role] ?? element("p", "", absence));
    if (role === "difference" && images[role] && entry.result.bounds)
      made.append(element("div", "bounds"));
    return made;
  }

  function caption(role) {
    const size = images[role] ? ` ${images[role].naturalWidth}×${images[role].naturalHeight}` : "";
    return element("span", "", role[0].toUpperCase() + role.slice(1) + size);
  }

  function pane(...shown) {
    return element("figure", "", element("figcaption", "", ...shown.map(caption)),
                   element("div", "port", ...shown.map(layer)));
  }

  // In a row, a column or a square: whichever shows them largest.
  function arrange() {
    const count = panes.children.length;
    const scale = columns => zoomToFit({
      width: panes.clientWidth / columns,
      height: panes.clientHeight / Math.ceil(count / columns) - 30,
    }, canvas);
    let best = count;
    for (let columns = count - 1; columns > 0; columns--)
      if (Math.min(scale(columns), 1) > Math.min(scale(best), 1)) best = columns;
    panes.style.gridTemplate = `repeat(${Math.ceil(count / best)}, 1fr) / repeat(${best}, 1fr)`;
  }

  // Where the image's corner is in a port, on a whole pixel so that enlarged pixels are even.
  function corner(box) {
    return { x: Math.round(box.width / 2 - camera.x * camera.zoom),
             y: Math.round(box.height / 2 - camera.y * camera.zoom) };
  }

  function place() {
    const box = portBox();
    if (!box) return;
    if (camera.isFitted) {
      const zoom = zoomToFit(box, canvas);
      camera.zoom = zoom < 1 ? zoom : Math.min(Math.floor(zoom), MAX_ZOOM);
      camera.x = canvas.width / 2;
      camera.y = canvas.height / 2;
    }
    camera.x = clamp(camera.x, 0, canvas.width);
    camera.y = clamp(camera.y, 0, canvas.height);
    const { x, y } = corner(box);
    const put = (node, area) => Object.assign(node.style, {
      left: `${x + area.x * camera.zoom}px`, top: `${y + area.y * camera.zoom}px`,
      width: `${area.width * camera.zoom}px`, height: `${area.height * camera.zoom}px`,
    });
    for (const image of panes.querySelectorAll("img"))
      put(image, { x: 0, y: 0, width: image.naturalWidth, height: image.naturalHeight });
    for (const frame of panes.querySelectorAll(".bounds")) put(frame, entry.result.bounds);
    panes.classList.toggle("enlarged", camera.zoom >= 1);
    byId("zoom").textContent = `${Math.round(camera.zoom * 100)}%`;
  }

  function overlay() {
    const actual = panes.querySelector(".layer + .layer");
    if (view() === "slider") {
      actual.style.clipPath = `inset(0 0 0 ${slider.value}%)`;
      panes.querySelector(".divider").style.left = `${slider.value}%`;
    } else if (view() === "blink") {
      actual.hidden = !showsActual;
      panes.querySelector("figcaption").replaceChildren(caption(showsActual ? "actual" : "golden"));
    }
  }

  function flip() {
    showsActual = !showsActual;
    overlay();
  }

  function build() {
    const groups = { sides: roles().map(role => [role]), difference: [["difference"]] }[view()];
    panes.replaceChildren(...(groups ?? [["golden", "actual"]]).map(shown => pane(...shown)));
    if (view() === "slider") panes.querySelector(".port").append(element("div", "divider"));
    slider.hidden = view() !== "slider";
    byId("tools").hidden = roles().length === 0;
    for (const button of document.querySelectorAll("[data-view]")) {
      button.disabled = !hasBoth();
      button.setAttribute("aria-pressed", button.dataset.view === view());
    }
    clearInterval(blinker);
    if (view() === "blink") blinker = setInterval(flip, BLINK_MS);
    arrange();
    overlay();
    place();
  }

  function load(id) {
    const source = byId(id);
    // Until something follows it, the parser may have given only a part of it.
    if (!source?.nextSibling) return null;
    return new Promise(resolve => {
      const image = new Image();
      image.onload = () => resolve(image);
      image.onerror = () => resolve(null);
      image.alt = id.split("-")[0];
      image.src = source.textContent;
    });
  }

  async function show(next) {
    camera.isFitted ||= next !== entry;
    entry = next;
    images = {};
    build();
    const wanted = roles();
    const loaded = await Promise.all(wanted.map(role => load(`${role}-${next.index}`)));
    if (entry !== next) return;
    images = Object.fromEntries(wanted.map((role, i) => [role, loaded[i]]));
    const most = side => Math.max(1, ...loaded.map(image => image?.[side] ?? 0));
    canvas = { width: most("naturalWidth"), height: most("naturalHeight") };
    build();
    if (loaded.includes(null) && document.readyState === "loading")
      setTimeout(() => entry === next && show(next), 300);
  }

  // Steps to the next power of two, and keeps the pixel that is `offset` from the centre in place.
  function zoomBy(steps, offset = { x: 0, y: 0 }) {
    const level = (steps > 0 ? Math.floor : Math.ceil)(Math.log2(camera.zoom)) + steps;
    const zoom = clamp(2 ** level, 1 / MAX_ZOOM, MAX_ZOOM);
    camera.x += offset.x / camera.zoom - offset.x / zoom;
    camera.y += offset.y / camera.zoom - offset.y / zoom;
    Object.assign(camera, { zoom, isFitted: false });
    place();
  }

  function zoomToChanges() {
    const bounds = entry?.result.bounds, box = portBox();
    if (!bounds || !box) return;
    const zoom = Math.min(0.9 * zoomToFit(box, bounds), 16);
    Object.assign(camera, {
      x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2,
      zoom: zoom < 1 ? zoom : Math.floor(zoom), isFitted: false,
    });
    place();
  }

  function pan(right, down) {
    camera.x += right / camera.zoom;
    camera.y += down / camera.zoom;
    camera.isFitted = false;
    place();
  }

  function nudge(direction) {
    clearInterval(blinker);
    showsActual = direction > 0;
    slider.valueAsNumber += 5 * direction;
    overlay();
  }

  function choose(name) {
    chosenView = name;
    build();
  }

  function fit() {
    camera.isFitted = true;
    place();
  }

  function offsetOf(event) {
    const box = event.target.closest(".port")?.getBoundingClientRect();
    return box && { x: event.clientX - box.left - box.width / 2,
                    y: event.clientY - box.top - box.height / 2, box };
  }

  panes.addEventListener("pointerdown", event => {
    if (!offsetOf(event)) return;
    event.preventDefault();
    event.target.setPointerCapture(event.pointerId);
  });
  panes.addEventListener("pointermove", event => {
    const offset = offsetOf(event);
    if (!offset) return;
    if (event.buttons && event.target.matches(".divider")) {
      slider.value = 50 + 100 * offset.x / offset.box.width;
      overlay();
    } else if (event.buttons) {
      pan(-event.movementX, -event.movementY);
    }
    const { x, y } = corner(offset.box);
    const pixel = distance => Math.floor((distance - 1) / camera.zoom); // inside the border
    byId("position").textContent = `x ${pixel(event.clientX - offset.box.left - x)}, ` +
                                   `y ${pixel(event.clientY - offset.box.top - y)}`;
  });
  panes.addEventListener("dblclick", event => zoomBy(event.shiftKey ? -1 : 1, offsetOf(event)));
  panes.addEventListener("wheel", event => {
    event.preventDefault();
    if (event.ctrlKey) zoomBy(-Math.sign(event.deltaY), offsetOf(event));
    else pan(event.deltaX, event.deltaY);
  }, { passive: false });
  slider.addEventListener("input", overlay);
  addEventListener("resize", build);

  return { show, choose, zoomBy, zoomToChanges, fit, pan, nudge };
})();
