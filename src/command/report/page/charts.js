// SPDX-License-Identifier: MIT
// The frame-time chart and the counters' charts, which share one axis of frames.

// dygraphs' other plug-ins write labels as HTML.
Dygraph.PLUGINS = [Dygraph.Plugins.Axes, Dygraph.Plugins.Grid];

const themeColour = name =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function wholeTicks(...parameters) {
  return Dygraph.numericTicks(...parameters).filter(tick => Number.isInteger(tick.v));
}

class Charts {
  constructor(frames, isThinned, onHover, onChoose) {
    Object.assign(this, {frames, onHover, onChoose, graphs: new Map(), chosen: null, range: null});
    this.marks = frames.filter(frame => frame.cause).map(frame => [frame, this.makeMark(frame)]);
    byId("marks").append(...this.marks.map(([, mark]) => mark));

    const rows = frames.map(f => [f.position, f.duration, ...isThinned ? [f.mean ?? null] : []]);
    this.main = this.addGraph(byId("frame-chart"), rows, "ns", ["line", "counter"], {
      connectSeparatedPoints: true,
      drawCallback: graph => this.placeMarks(graph),
    });

    byId("reset-zoom").onclick = () => this.zoom(null);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
  }

  addGraph(node, rows, unit, colours, options) {
    const isMain = !this.main;
    const graph = new Dygraph(node, rows, {
      labels: rows[0].map((_, index) => `series ${index}`),
      dateWindow: this.range,
      includeZero: true,
      fillGraph: true,
      fillAlpha: 0.08,
      drawGapEdgePoints: rows.length < 3 || !isMain,
      xRangePad: 8,
      ...this.theme(colours),
      axes: {
        x: {drawAxis: isMain, drawGrid: false, ticker: wholeTicks, pixelsPerLabel: 90,
            axisLabelWidth: 80, axisLabelFormatter: position => quantity(position)},
        y: {axisLabelWidth: 62, pixelsPerLabel: isMain ? 40 : 24, labelsKMG2: unit === "bytes",
            axisLabelFormatter: value => quantity(value, SCALES.has(unit) ? unit : "")},
      },
      underlayCallback: (canvas, area, self) => this.drawGuides(canvas, area, self),
      drawCallback: (self, isFirst) => isFirst || this.follow(self),
      highlightCallback: (event, position, points, row) => this.onHover(this.frames[row]),
      unhighlightCallback: () => this.onHover(null),
      clickCallback: event => this.onChoose(this.frameNear(graph, event)),
      ...options,
    });
    this.graphs.set(graph, colours);
    return graph;
  }

  addCounter(counter, index, onRemove) {
    const node = element("div", {className: "counter-chart"});
    const remove = element("button", {title: "Remove this chart"}, "×");
    const block = element("div", {}, element("h3", {}, counter.name, remove), node);
    const rows = this.frames.map(frame => [frame.position, (frame.peaks ?? frame.values)[index]]);

    byId("counter-charts").append(block);
    const graph = this.addGraph(node, rows, counter.unit, ["counter"]);
    remove.onclick = () => {
      this.graphs.delete(graph);
      graph.destroy();
      block.remove();
      onRemove();
    };
  }

  theme(colours) {
    const rule = themeColour("rule");
    return {colors: colours.map(themeColour), gridLineColor: rule, axisLineColor: rule,
            gridLineWidth: 1};
  }

  // Many frames can share a pixel, and the one that shows there is the slowest.
  frameNear(graph, event) {
    const [x] = graph.eventToDomCoords(event);
    const distance = frame => Math.max(Math.abs(graph.toDomXCoord(frame.position) - x), 1.5);
    return this.frames.reduce((best, frame) =>
      (distance(frame) - distance(best) || best.duration - frame.duration) < 0 ? frame : best);
  }

  makeMark(frame) {
    const title = `Frame ${frame.frame}: ${duration(frame.duration)}, ${frame.cause}`;
    const onclick = () => this.onChoose(frame);
    const mark = element("button", {className: "mark", title, onclick, tabIndex: -1});
    return coloured(mark, frame.cause);
  }

  placeMarks(graph) {
    const [first, last] = graph.xAxisRange();
    for (const [frame, mark] of this.marks) {
      const [x, y] = graph.toDomCoords(frame.position, frame.duration);
      mark.hidden = frame.position < first || frame.position > last;
      mark.classList.toggle("chosen", frame === this.chosen);
      Object.assign(mark.style, {left: `${x}px`, top: `${y}px`});
    }
    const numShown = this.marks.filter(([, mark]) => !mark.hidden).length;
    byId("marks").classList.toggle("crowded", numShown > 100);
    if (this.main)
      this.follow(graph);
  }

  // A line at each change of context, and a band behind the chosen frame.
  drawGuides(canvas, area, graph) {
    const band = (position, width) =>
      canvas.fillRect(graph.toDomXCoord(position) - width / 2, area.y, width, area.h);

    canvas.fillStyle = themeColour("other");
    this.frames.forEach((frame, index) => {
      if (index && frame.context !== this.frames[index - 1].context)
        band(frame.position - 0.5, 1);
    });
    canvas.fillStyle = themeColour("chosen");
    if (this.chosen)
      band(this.chosen.position, 9);
  }

  // Brings the other charts along when one is zoomed or panned.
  follow(graph) {
    if (!this.isRedrawing)
      this.zoom(graph.isZoomed("x") ? graph.xAxisRange() : null, graph);
  }

  zoom(range, leader) {
    this.range = range;
    byId("reset-zoom").disabled = !range && !leader?.isZoomed();
    this.redraw(leader, {valueRange: null});
  }

  choose(frame) {
    const [first, last] = this.range ?? [-Infinity, Infinity];
    this.chosen = frame;
    if (frame.position < first || frame.position > last)
      this.range = [frame.position - (last - first) / 2, frame.position + (last - first) / 2];
    this.redraw();
  }

  redraw(except, options) {
    this.isRedrawing = true;
    for (const [graph, colours] of this.graphs) {
      if (graph !== except)
        graph.updateOptions({dateWindow: this.range, ...this.theme(colours), ...options});
    }
    this.isRedrawing = false;
  }
}
