// SPDX-License-Identifier: MIT
// The charts, which share one axis, and all the ways to move about in them.

const FIRST_COUNTERS = ["thread-time", "draw-calls"];
const MIN_FRAMES_SHOWN = 4;
const DRAG_PIXELS = 6;
const MOUSE_REACH = 1.5;
const FINGER_REACH = 10;

// What is on show is kept in the address, so that it survives a reload and can be sent on.
const view = new URLSearchParams(location.hash.slice(1));
let viewTimer;

function remember(key, ...values) {
  view.delete(key);
  values.forEach(value => view.append(key, value));

  // Browsers limit how often the address may change.
  clearTimeout(viewTimer);
  viewTimer = setTimeout(() => history.replaceState(null, "", `#${view}`), 100);
}

class Timeline {
  // `runs` are the series that the counters' charts lay over each other, each with its `places`,
  // `end`, `colour` and perhaps a `label`. `guides` are as guides.js takes them.
  // `onPick` gets an index into the last run.
  constructor({runs, others = [], extent, formatPlace, minStep, guides = [], dots = [], onPick}) {
    Object.assign(this, {runs, extent, guides, dots, onPick, charts: [], run: runs.at(-1)});
    this.minWidth =
      (MIN_FRAMES_SHOWN * (extent[1] - extent[0])) / Math.max(this.run.count, MIN_FRAMES_SHOWN);
    this.range = this.fit(view.has("range") ? view.getAll("range").map(Number) : extent);

    const ticker = (...given) =>
      Dygraph.numericTicks(...given).filter(tick => tick.v % minStep === 0);
    this.main = this.addChart(
      "Frame time",
      runs.map(run => this.line(run, run.duration)),
      {axis: {ticker, axisLabelFormatter: formatPlace}},
    );
    this.main.node.id = "frame-chart";
    this.main.surface.append(...dots.map(dot => dot.node));
    others.forEach(other => this.addChart(other.label, [this.line(other, other.duration)]));
    this.offerCounters();

    byId("show-all").onclick = () => this.zoom(extent);
    byId("charts").onkeydown = event => this.takeKey(event);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
    addEventListener("resize", () => setTimeout(() => this.draw()));
  }

  line(series, figure, colour = series.colour) {
    return {series, figure, colour};
  }

  addChart(title, lines, options) {
    const chart = new Chart(title, lines, {paint: (...given) => this.paint(...given), ...options});
    byId("charts").append(chart.node);
    this.charts.push(chart);
    this.listen(chart);
    return chart;
  }

  offerCounters() {
    const select = byId("counter-list");
    const groups = new Map();
    const shown = new Set();
    const add = name => {
      const lines = this.runs.flatMap(run =>
        run.counters
          .filter(counter => counter.name === name)
          .map(counter => this.line(run, counter, this.runs.length > 1 ? run.colour : "counter")),
      );
      const onRemove = () => {
        shown.delete(name);
        remember("counter", "", ...shown);
        this.charts.splice(this.charts.indexOf(chart), 1);
        chart.destroy();
      };
      const chart = lines.length && !shown.has(name) && this.addChart(name, lines, {onRemove});
      return chart && shown.add(name);
    };

    for (const {name, group} of this.run.counters) {
      if (!groups.has(group))
        groups.set(group, select.appendChild(element("optgroup", {label: group})));
      groups.get(group).append(element("option", {value: name}, name));
    }
    (view.has("counter") ? view.getAll("counter") : FIRST_COUNTERS).forEach(add);
    byId("add-counter").onclick = () => {
      add(select.value);
      remember("counter", ...shown);
      this.draw();
    };
  }

  fit([from, to]) {
    const [first, last] = this.extent;
    if (!(to > from)) return this.extent;
    const width = Math.min(Math.max(to - from, this.minWidth), last - first);
    const start = Math.min(Math.max((from + to - width) / 2, first), last - width);
    return [start, start + width];
  }

  get isZoomed() {
    return this.range[1] - this.range[0] < 0.999999 * (this.extent[1] - this.extent[0]);
  }

  zoom(range) {
    this.range = this.fit(range);
    remember("range", ...(this.isZoomed ? this.range : []));
    this.draw();
  }

  // Highlights a frame, and brings it into view.
  choose(index, start, end) {
    const place = (start + end) / 2;
    const [from, to] = this.range;
    const shift = place < from || place > to ? place - (from + to) / 2 : 0;
    const isFirst = !this.chosen;

    this.chosen = {index, place, start, end};
    if (isFirst) this.draw();
    else this.zoom([from + shift, to + shift]);
  }

  draw() {
    this.charts.forEach(chart => chart.draw(this.range));
    byId("show-all").disabled = !this.isZoomed;

    const shown = this.dots.filter(dot => dot.place >= this.range[0] && dot.place <= this.range[1]);
    this.dots.forEach(dot => (dot.node.hidden = true));
    for (const {node, place, height} of shown) {
      const [x, y] = this.main.graph.toDomCoords(place, Math.min(height, this.main.top));
      node.hidden = false;
      node.classList.toggle("chosen", place === this.chosen?.place);
      Object.assign(node.style, {left: `${x}px`, top: `${y}px`});
    }
    this.main.surface.classList.toggle("crowded", shown.length > 100);
  }

  paint(canvas, area, graph) {
    const {start, end} = this.chosen ?? {};
    const chosen = this.chosen ? [{kind: "band", place: start, end, colour: "line"}] : [];
    paintGuides([...chosen, ...this.guides], canvas, area, graph);
  }

  // Every chart gives its value in the frame under the pointer.
  hover(over, place, reach = MOUSE_REACH) {
    const pointed = over && over.lines.at(-1);
    const pointedIndex = over && over.indexNear(pointed, place, reach);

    for (const chart of this.charts) {
      chart.readout.value = !over
        ? ""
        : chart.lines
            .map(line => {
              const {series, figure} = line;
              const index =
                series === pointed.series ? pointedIndex : chart.indexNear(line, place, reach);
              if (place > series.end || place < series.places[0]) return "";
              const value = quantity((figure.peaks ?? figure.values).at(index), figure.unit);
              return this.runs.length > 1
                ? `${series.label} ${value}`
                : `frame ${series.frames[index]}: ${value}`;
            })
            .filter(Boolean)
            .join(", ");
    }
  }

  listen(chart) {
    const {surface} = chart;
    const selection = surface.appendChild(element("div", {className: "selection", hidden: true}));
    const isDrag = event => Math.abs(event.clientX - press.clientX) > DRAG_PIXELS;
    let press, pressedRange;

    surface.onpointerdown = event => {
      if (event.button === 0 && !event.target.closest(".dot")) {
        [press, pressedRange] = [event, this.range];
        surface.setPointerCapture(event.pointerId);
      }
    };
    surface.onpointermove = event => {
      if (!press) {
        this.hover(chart, chart.placeOf(event));
      } else if (press.shiftKey) {
        const shift = chart.placeOf(press) - chart.placeOf(event);
        this.zoom(pressedRange.map(place => place + shift));
      } else {
        const left = Math.min(press.clientX, event.clientX) - surface.getBoundingClientRect().left;
        selection.hidden = !isDrag(event);
        Object.assign(selection.style, {
          left: `${left}px`,
          width: `${Math.abs(event.clientX - press.clientX)}px`,
        });
      }
    };
    surface.onpointerup = event => {
      if (press && !isDrag(event)) this.pickNear(chart, event);
      else if (press && !press.shiftKey)
        this.zoom([chart.placeOf(press), chart.placeOf(event)].sort((a, b) => a - b));
      surface.onpointercancel();
    };
    surface.onpointercancel = () => {
      press = null;
      selection.hidden = true;
    };
    surface.onpointerleave = () => this.hover(null);
    surface.ondblclick = () => this.zoom(this.extent);
  }

  pickNear(chart, event) {
    const line = chart.lines.find(each => each.series === this.run) ?? this.main.lines.at(-1);
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    this.onPick(chart.indexNear(line, chart.placeOf(event), reach));
  }

  takeKey(event) {
    const [from, to] = this.range;
    const {index = 0, place = (from + to) / 2} = this.chosen ?? {};
    const pivot = place >= from && place <= to ? place : (from + to) / 2;
    const scale = factor => this.zoom(this.range.map(end => pivot + (end - pivot) * factor));
    const step = direction =>
      event.shiftKey
        ? this.zoom(this.range.map(end => end + (direction * (to - from)) / 4))
        : this.onPick(Math.min(Math.max(index + direction, 0), this.run.count - 1));
    const action = new Map(
      Object.entries({
        "+": () => scale(0.5),
        "=": () => scale(0.5),
        "-": () => scale(2),
        0: () => this.zoom(this.extent),
        ArrowLeft: () => step(-1),
        ArrowRight: () => step(1),
        n: () => this.dots.find(dot => dot.place > place)?.node.click(),
        p: () => this.dots.findLast(dot => dot.place < place)?.node.click(),
      }),
    ).get(event.key);

    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
