// The player, for JupyterLab and for the web edition alike. It knows no mathematics: it stacks
// two SVG layers, keeps the main slider's frames, and reports what the reader does.

const AHEAD = 120; // frames are fetched this far either side of the slider
const KEPT = 600; // and the oldest are dropped beyond this many
const STEP_KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const NUDGE_KEYS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LAYER_STYLE = `svg { display: block; width: 100%; height: 100% }
  text { font-family: "DejaVu Sans", Verdana, sans-serif !important; white-space: pre;
         paint-order: stroke; stroke: #fffd; stroke-width: 3px }`;

function make(parent, tag, properties = {}, attributes = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function layer(parent) {
  // Matplotlib's SVG has a page-wide style rule, and ids that collide, so each is kept apart.
  const shadow = make(parent, "div", { className: "linsep-layer" }).attachShadow({ mode: "open" });
  make(shadow, "style", { textContent: LAYER_STYLE });
  return make(shadow, "div", { style: "height: 100%" });
}

// `ask` sends a request to the kernel. Without it, `frames` holds all that can be shown.
export function mount(host, { controls, first, frames = [] }, ask) {
  const main = controls.sliders[0].name;
  let settings, last, cache, shown, width;
  let waiting = []; // events not yet sent
  let busy = false, failed = false, inView = false, playing = null, resting = null;

  const root = make(host, "div", { className: "linsep-figure", tabIndex: -1 }, {
    role: "group", "aria-label": controls.title, "data-lm-suppress-shortcuts": "true",
  });
  const head = make(root, "div", { className: "linsep-head" });
  make(head, "strong", { textContent: controls.title });
  const stage = make(root, "div", { className: "linsep-stage" });
  const picture = make(stage, "div", { className: "linsep-picture" }, { role: "img" });
  const [back, front] = [layer(picture), layer(picture)];
  const spots = make(stage, "div");
  const bar = make(root, "div", { className: "linsep-controls" });
  const extras = make(root, "div", { className: "linsep-controls" });
  const caption = make(root, "div", { className: "linsep-caption" }, { "aria-live": "polite" });
  const alert = make(root, "pre", { className: "linsep-alert" }, { role: "alert" });

  const button = (parent, textContent, onclick) =>
    make(parent, "button", { type: "button", textContent, onclick });
  button(head, "Full screen", () =>
    document.fullscreenElement === root ? document.exitFullscreen() : root.requestFullscreen());
  root.onfullscreenchange = () => inputs[main].focus({ preventScroll: true });
  button(bar, "Back", () => step(-1));
  const playButton = button(bar, "Play", () => (playing ? pause() : play()));
  button(bar, "Forward", () => step(1));

  const inputs = {}, readouts = {};
  for (const { name, label, last: max, options } of [...controls.sliders, ...controls.choices]) {
    const field = make(name === main ? bar : extras, "label", { textContent: label });
    const input = options ? make(field, "select") : make(field, "input", { type: "range", max });
    options?.forEach((textContent, value) => make(input, "option", { textContent, value }));
    if (!options) readouts[name] = make(field, "span", { className: "linsep-readout" });
    input.disabled = !ask && name !== main;
    input.oninput = () => {
      if (name !== main) return report({ kind: "set", name, value: +input.value });
      pause();
      go(+input.value);
    };
    inputs[name] = input;
  }
  button(bar, "Reset", () => { pause(); waiting = []; failed = false; adopt(first); });
  for (const name of controls.buttons)
    button(extras, name, () => report({ kind: "press", name })).disabled = !ask;
  if (!ask && (extras.children.length || first.spots.length))
    make(extras, "em", { textContent: "Only the main slider works on this page. Dragging and the other controls need the notebook and its kernel." });

  function show(frame) {
    if (!frame || frame === shown) return;
    shown = frame;
    front.innerHTML = frame.svg;
    caption.textContent = picture.ariaLabel = frame.caption;
    for (const [name, text] of Object.entries(frame.readouts))
      readouts[name].textContent = inputs[name].ariaValueText = text;
    // At one width the caption never shrinks, so that what lies below the figure stays put.
    if (width !== root.offsetWidth) caption.style.minHeight = "";
    width = root.offsetWidth;
    caption.style.minHeight = `max(4.2em, ${caption.offsetHeight}px)`;
  }

  function adopt(view) {
    settings = { ...view.settings };
    last = inputs[main].max = view.last;
    cache = new Map(frames.entries()).set(settings[main], view.frame);
    if (view.background) back.innerHTML = view.background;
    for (const [name, input] of Object.entries(inputs))
      if (!waiting.some((event) => event.name === name)) input.value = settings[name];
    if (ask) place(view.spots);
    show(view.frame);
    // Fetching ahead would get in the way of a drag, so it waits for a lull.
    clearTimeout(resting);
    resting = setTimeout(() => { resting = null; pump(); }, 250);
  }

  function go(position) {
    inputs[main].value = settings[main] = Math.max(0, Math.min(last, position));
    failed = false;
    show(cache.get(settings[main]));
    pump();
  }

  function step(by) { pause(); go(settings[main] + by); }

  function play() {
    if (settings[main] === last) go(0);
    playButton.textContent = "Pause";
    const stride = Math.ceil(last / 600);
    playing = setInterval(() => {
      if (settings[main] === last || failed) pause();
      else if (cache.has(settings[main])) go(settings[main] + stride);
    }, Math.max(50, Math.min(900, 9000 / last)));
  }

  function pause() {
    clearInterval(playing);
    playing = null;
    playButton.textContent = "Play";
  }

  function report(event) {
    // Only the latest position of a drag or a slider matters, so no backlog can build up.
    const { kind, name, index } = waiting.at(-1) ?? {};
    const same = kind === event.kind && name === event.name && index === event.index;
    if (same && (kind === "move" || kind === "set")) waiting.pop();
    waiting.push(event);
    failed = false;
    pump();
  }

  function missing() {
    const at = settings[main], wanted = [];
    if (!cache.has(at)) return [at];
    for (let d = 1; d <= AHEAD && wanted.length < 8 && inView && !resting; d++)
      wanted.push(...[at + d, at - d].filter((k) => k >= 0 && k <= last && !cache.has(k)));
    return wanted;
  }

  // One request is in flight at a time.
  async function pump() {
    if (!ask || busy || failed) return;
    const request = waiting.length ? { events: waiting.splice(0) } : { positions: missing() };
    if (request.positions?.length === 0) return;
    const [asked, owner] = [{ ...settings }, cache];
    busy = true;
    const late = setInterval(() => {
      if (request.events || waiting.length || !cache.has(settings[main]))
        alert.textContent = "Waiting for the kernel. If it has been restarted, run this cell again.";
    }, 3000);
    const reply = await ask({ ...request, settings: asked });
    clearInterval(late);
    busy = false;
    failed = Boolean(reply.error);
    alert.textContent = reply.error ?? "";
    if (owner === cache && reply.view) {
      const position = settings[main];
      adopt(reply.view);
      if (position !== asked[main]) go(position);
    } else if (owner === cache && reply.frames) {
      reply.frames.forEach((frame, k) => cache.set(request.positions[k], frame));
      for (const old of cache.keys()) if (cache.size > KEPT) cache.delete(old);
      show(cache.get(settings[main]) ?? reply.frames[0]);
    }
    pump();
  }

  function where({ clientX, clientY }) {
    const box = picture.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
  }

  function place(list) {
    while (spots.children.length > list.length) spots.lastChild.remove();
    list.forEach(({ name, index, x, y, label }, k) => {
      const spot = spots.children[k] ?? make(spots, "button", { type: "button", className: "linsep-spot" });
      Object.assign(spot.style, { left: `${100 * x}%`, top: `${100 * y}%`, cursor: name ? "grab" : "pointer" });
      spot.ariaLabel = label;
      spot.onclick = () => {
        if (!name) report({ kind: "pick", index });
        else if (controls.clickable && !spot.dragged) report({ kind: "click", x, y });
        spot.dragged = false;
      };
      if (!name) return;
      spot.onpointerdown = (event) => {
        spot.setPointerCapture(event.pointerId);
        Object.assign(spot, { dragged: false, from: event });
      };
      spot.onpointermove = (event) => {
        if (!spot.hasPointerCapture(event.pointerId)) return;
        spot.dragged ||= Math.hypot(event.clientX - spot.from.clientX, event.clientY - spot.from.clientY) > 3;
        if (spot.dragged) report({ kind: "move", name, index, ...where(event) });
      };
      spot.onkeydown = (event) => {
        if (!NUDGE_KEYS[event.key]) return;
        const [x, y] = NUDGE_KEYS[event.key].map((unit) => unit * (event.shiftKey ? 4 : 1));
        report({ kind: "nudge", name, index, x, y });
        event.preventDefault();
        event.stopPropagation();
      };
    });
  }

  if (ask && controls.clickable) {
    picture.style.cursor = "crosshair";
    picture.onclick = (event) => report({ kind: "click", ...where(event) });
  }

  root.onkeydown = (event) => {
    const by = STEP_KEYS[event.key], target = event.target;
    if (by) event.stopPropagation(); // or JupyterLab takes the arrows to move between cells
    // Another slider or a menu keeps its arrow keys. A clicker's Page keys always step.
    const taken = target !== inputs[main] && target.matches("input, select");
    if (!by || event.altKey || event.metaKey || (taken && !event.key.startsWith("Page"))) return;
    step(by);
    event.preventDefault();
  };

  const watcher = new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    inView ? pump() : pause();
  });
  adopt(first);
  watcher.observe(root);
  return () => { pause(); watcher.disconnect(); ask = null; };
}

export default {
  render({ model, el }) {
    const pending = new Map();
    model.on("msg:custom", (reply) => { pending.get(reply.id)?.(reply); pending.delete(reply.id); });
    const ask = (request) => new Promise((resolve) => {
      const id = Math.random().toString(36); // one model can have several views
      pending.set(id, resolve);
      model.send({ ...request, id });
    });
    return mount(el, { controls: model.get("controls"), first: model.get("first") }, ask);
  },
};
