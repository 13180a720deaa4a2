// Paints frames that Python sent ahead, and reports the pointer. It knows nothing of Life.

const KEEP = 300; // Frames further than this from the one on show are let go.
const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function add(parent, tag, style) {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = style;
  return element;
}

// A panel's bits are two planes, one after the other. Together they give each cell's color.
function cellsOf({ rows, columns, bits }, colors) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const bytes = new Uint8Array(bits.buffer, bits.byteOffset, bits.byteLength);
  const rgba = new Uint32Array(
    new Uint8Array(colors.flatMap((c) => [1, 3, 5].map((i) => parseInt(c.substr(i, 2), 16)).concat(255))).buffer,
  );
  const bit = (i) => (bytes[i >> 3] >> (~i & 7)) & 1;
  for (let i = 0; i < pixels.length; i++) pixels[i] = rgba[bit(i) + 2 * bit(i + pixels.length)];
  const small = new OffscreenCanvas(columns, rows);
  small.getContext("2d").putImageData(image, 0, 0);
  return small;
}

function paint(canvas, panel, colors, marks) {
  const { rows, columns, scale, labels } = panel;
  const cell = scale * devicePixelRatio;
  const at = (index) => Math.round(index * cell);
  if (canvas.width !== at(columns) || canvas.height !== at(rows)) {
    [canvas.width, canvas.height, canvas.style.width] = [at(columns), at(rows), `${columns * scale}px`];
  }
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cellsOf(panel, colors), 0, 0, canvas.width, canvas.height);
  pen.fillStyle = colors[4];
  for (let i = 1; scale >= 8 && i < Math.max(rows, columns); i++) {
    pen.fillRect(at(i), 0, 1, canvas.height);
    pen.fillRect(0, at(i), canvas.width, 1);
  }
  for (const [row, column, color, dashed] of marks) {
    const width = (pen.lineWidth = Math.max(2, cell / (dashed ? 12 : 7)));
    const size = Math.max(cell - width, dashed ? 0 : 9);
    // Dashes lie on a pale line, so that they show on a cell of any color.
    for (const [style, dashes] of [[colors[0], []], [color, dashed ? [cell / 6, cell / 10] : []]]) {
      pen.strokeStyle = style;
      pen.setLineDash(dashes);
      pen.strokeRect(at(column) + (cell - size) / 2, at(row) + (cell - size) / 2, size, size);
    }
  }
  Object.assign(pen, { font: `${cell * 0.42}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  labels?.forEach(([text, color], i) => {
    pen.fillStyle = color;
    pen.fillText(text, at((i % columns) + 0.5), at(Math.floor(i / columns) + 0.53));
  });
}

export default () => {
  const frames = new Map();
  const views = new Set();
  let version, waiting, due, ticking;

  function refresh(model) {
    const now = model.get("generation");
    if (frames.has(now)) views.forEach((draw) => draw(frames.get(now)));
    for (const generation of frames.keys()) if (Math.abs(generation - now) > KEEP) frames.delete(generation);
    let want = now;
    while (frames.has(want)) want++;
    const { ahead, last } = model.get("reel");
    if (!waiting && views.size && want <= Math.min(now + ahead, last ?? Infinity)) {
      waiting = true;
      model.send({ want });
    }
  }

  function receive(model) {
    const reel = model.get("reel");
    if (reel.version !== version) frames.clear();
    [version, waiting] = [reel.version, false];
    for (const frame of reel.frames) frames.set(frame.generation, frame);
    refresh(model);
  }

  // Playing waits for a frame that is late, and so never skips one.
  function tick(model, time) {
    const next = model.get("generation") + 1;
    if (!views.size || next > (model.get("reel").last ?? Infinity)) model.set("playing", false);
    else if (time >= due - 2 && frames.has(next) && next <= model.get("limit")) {
      const interval = 1000 / model.get("speed");
      due = Math.max(due, time - interval / 2) + interval;
      model.set("generation", next);
    }
    if ((ticking = model.get("playing"))) requestAnimationFrame((time) => tick(model, time));
    model.save_changes();
  }

  function initialize({ model }) {
    model.on("change:reel", () => receive(model));
    model.on("change:generation change:marks change:colors", () => refresh(model));
    model.on("change:playing", () => {
      if (ticking || !model.get("playing")) return;
      [ticking, due] = [true, 0];
      requestAnimationFrame((time) => tick(model, time));
    });
    receive(model);
  }

  function addPanel(model, parent, index) {
    const box = add(parent, "div", "max-width:100%");
    const title = add(box, "div", "font-size:17px");
    const canvas = add(box, "canvas", "display:block;max-width:100%;touch-action:none;cursor:crosshair");
    canvas.style.boxShadow = "0 0 0 1px #888";
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    const view = { title, canvas };
    let cell = null;
    function report(place, action) {
      const size = [view.panel.rows, view.panel.columns];
      const next = place?.map((value, i) => Math.max(0, Math.min(size[i] - 1, Math.floor(value)))) ?? null;
      if (action === "press" || String(next) !== String(cell)) model.send({ panel: index, cell: next, action });
      cell = next;
    }
    function under(event) {
      const { top, left, width, height } = canvas.getBoundingClientRect();
      const { rows, columns } = view.panel;
      return [((event.clientY - top) / height) * rows, ((event.clientX - left) / width) * columns];
    }
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      report(under(event), "press");
    };
    canvas.onpointermove = (e) => report(under(e), canvas.hasPointerCapture(e.pointerId) ? "drag" : "point");
    canvas.onpointerleave = canvas.onblur = () => report(null, "point");
    canvas.onkeydown = (event) => {
      const from = cell ?? [view.panel.rows / 2, view.panel.columns / 2];
      if (event.key in KEYS) report(from.map((value, i) => value + KEYS[event.key][i]), "point");
      else if (event.key === " " || (event.key === "Enter" && !event.shiftKey)) report(from, "press");
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    canvas.dataset.lmSuppressShortcuts = true; // Or JupyterLab would take the arrow keys.
    return view;
  }

  function render({ model, el }) {
    el.style.color = "var(--jp-content-font-color1)";
    const caption = add(el, "div", "font-size:20px;margin:0 2px 6px;font-variant-numeric:tabular-nums");
    const row = add(el, "div", "display:flex;flex-wrap:wrap;gap:8px 16px;margin:2px");
    const note = add(el, "div", "font-size:17px;line-height:1.4;min-height:1.4em;white-space:pre-wrap;margin:4px 2px");
    caption.className = "lifekit-caption";
    const panels = [];
    function draw(frame) {
      frame.panels.forEach((panel, i) => {
        const view = Object.assign((panels[i] ??= addPanel(model, row, i)), { panel });
        view.title.textContent = panel.title;
        view.canvas.ariaLabel = `${panel.title} ${frame.caption}. Arrow keys point at a cell; space presses it.`;
        paint(view.canvas, panel, model.get("colors"), [...(model.get("marks")[i] ?? []), ...panel.marks]);
      });
      [caption.textContent, note.textContent] = [frame.caption, frame.note];
    }
    views.add(draw);
    refresh(model);
    return () => views.delete(draw);
  }

  return { initialize, render };
};
