// SPDX-License-Identifier: MIT
// One chart of one or more lines. It draws what timeline.js tells it to.

// dygraphs' other plug-ins write labels as HTML.
Dygraph.PLUGINS = [Dygraph.Plugins.Axes, Dygraph.Plugins.Grid];

// The scale ends at this many times the typical height, or one huge value would flatten the rest.
const MAX_OVER_MEDIAN = 10;
const MAX_OVER_HIGH = 2;

// dygraphs leaves out a label at the very top.
const HEADROOM = 0.1;

const themeColour = name =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

// The next round number, in the unit that it will be shown in, whose half is round too.
function roundUp(value, unit) {
  const scale = unit.startsWith("bytes") ? 1024 ** Math.floor(Math.log2(value) / 10) : 1;
  const power = scale * 10 ** Math.floor(Math.log10(value / scale));
  return power * [1, 2, 3, 4, 6, 8, 10].find(step => step * power >= value);
}

// A line is a `figure` of a `series`, whose points start at rising `places` and last until its `end`.
// Returns [place, lowest, highest] for each pixel, so drawing costs the same for any length.
function pixelsOf({series: {places, end}, figure}, [from, to], width) {
  const highs = (figure.peaks ?? figure.values).all;
  const lows = (figure.usual ?? figure.values).all;
  const stop = firstFrom(places, to);
  const pixelWidth = (to - from) / width;
  const pixels = [];
  let open;

  for (let i = Math.max(firstFrom(places, from) - 1, 0); i < stop; i++) {
    const isWide = (places[i + 1] ?? end) - places[i] > pixelWidth;
    if (Number.isNaN(highs[i])) continue;
    if (!open || isWide || places[i] - open[0] >= pixelWidth)
      pixels.push((open = [Math.max(places[i], from), highs[i], highs[i]]));
    open[1] = lows[i] < open[1] ? lows[i] : open[1];
    open[2] = highs[i] > open[2] ? highs[i] : open[2];
  }
  if (open && end > from) return [...pixels, [Math.min(end, to), open[1], open[2]]];
  return [];
}

class Chart {
  // `axis` is given to the one chart that labels it. `paint` draws behind the lines.
  constructor(title, lines, {axis, paint, onRemove}) {
    Object.assign(this, {lines, axis, paint, unit: lines[0].figure.unit});
    this.canvas = element("div", {className: "canvas"});
    this.surface = element("div", {className: "surface"});
    this.readout = element("output", {className: "note"});
    this.peakNote = element("span", {className: "note peak"});

    const remove = onRemove
      ? [element("button", {onclick: onRemove, title: "Remove this chart"}, "×")]
      : [];
    this.node = element(
      "div",
      {className: axis ? "chart main" : "chart"},
      element(
        "div",
        {className: "chart-head"},
        element("h3", {}, title),
        ...remove,
        this.readout,
        this.peakNote,
      ),
      element("div", {className: "plot"}, this.canvas, this.surface),
    );
  }

  chooseScale(pixels) {
    const highs = pixels.map(pixel => pixel[2]);
    const peak = highs.reduce((a, b) => Math.max(a, b), 0);
    const floor = pixels.reduce((a, pixel) => Math.min(a, pixel[1]), 0);
    const limit = Math.max(
      MAX_OVER_MEDIAN * quantile(highs, 0.5),
      MAX_OVER_HIGH * quantile(highs, 0.98),
    );

    const wanted = limit > 0 ? Math.min(peak, limit) : peak;
    const lastLevel = roundUp(wanted / (1 + HEADROOM / 2) || 1, this.unit);

    this.top = lastLevel * (1 + HEADROOM / 2);
    this.peakNote.textContent =
      peak > this.top ? `cut off: up to ${quantity(peak, this.unit)}` : "";
    return [floor < 0 ? -roundUp(-floor, this.unit) : 0, lastLevel];
  }

  draw(range) {
    const perLine = this.lines.map(line => pixelsOf(line, range, this.canvas.clientWidth));
    const [bottom, top] = this.chooseScale(perLine.flatMap(pixels => pixels.slice(0, -1)));
    const label = value => quantity(value, SCALES.has(this.unit) ? this.unit : "");
    const levels = top === 1 ? [bottom, top] : [bottom, (bottom + top) / 2, top];
    const rule = themeColour("rule");
    const ceiling = top + (top - bottom) * HEADROOM;
    // Some releases of dygraphs warn of each point that is off the scale.
    const onScale = value => Math.max(Math.min(value, ceiling), bottom);
    const rows = perLine.flatMap((pixels, own) =>
      pixels.map(([place, low, high]) => [
        place,
        ...this.lines.map((_, index) => (index === own ? [low, high, high].map(onScale) : null)),
      ]),
    );
    const options = {
      dateWindow: range,
      valueRange: [bottom, ceiling],
      gridLineColor: rule,
      axisLineColor: rule,
      colors: this.lines.map(line => themeColour(line.colour)),
      axes: {
        x: {
          drawAxis: Boolean(this.axis),
          drawGrid: false,
          pixelsPerLabel: 70,
          axisLabelWidth: 90,
          ...this.axis,
        },
        y: {axisLabelWidth: 58, ticker: () => levels.map(v => ({v, label: label(v)}))},
      },
    };

    rows.sort((a, b) => a[0] - b[0]);
    if (!rows.length) rows.push([range[0], ...this.lines.map(() => [null, null, null])]);
    if (this.graph) {
      this.graph.updateOptions({file: rows, ...options});
      return;
    }
    this.graph = new Dygraph(this.canvas, rows, {
      labels: rows[0].map((_, index) => `line ${index}`),
      customBars: true,
      connectSeparatedPoints: true,
      fillAlpha: 0.25,
      gridLineWidth: 1,
      stepPlot: true,
      interactionModel: {},
      rightGap: 12,
      underlayCallback: (canvas, area, graph) => this.paint(canvas, area, graph),
      ...options,
    });
  }

  // A pointer's place on the axis.
  placeOf(event) {
    return this.graph.toDataXCoord(event.clientX - this.surface.getBoundingClientRect().left);
  }

  // Many frames can share a pixel, and the one that shows there is the highest.
  indexNear(line, place, pixels) {
    const {
      series: {places},
      figure,
    } = line;
    const highs = (figure.peaks ?? figure.values).all;
    const reach = this.graph.toDataXCoord(pixels) - this.graph.toDataXCoord(0);
    let best = Math.max(firstFrom(places, place) - 1, 0);

    for (let i = firstFrom(places, place - reach); places[i] <= place + reach; i++) {
      if (highs[i] > highs[best]) best = i;
    }
    return best;
  }

  destroy() {
    this.graph?.destroy();
    this.node.remove();
  }
}
