// SPDX-License-Identifier: MIT
// What is drawn behind a chart's lines. A guide has a `kind`, a `place` on the axis and a `colour`:
//   band   shades every chart up to its `end`
//   level  is a line at its `height`, up to its `end`
//   tick   is a short stroke at the foot
//   mark   is a dashed line through every chart, with a `label`

const DASH = 3;
const MIN_BAND_WIDTH = 4;

const markGuides = (marks, placeOf, colour = "ink") =>
  marks.map(mark => ({kind: "mark", place: placeOf(mark.time), colour, label: mark.name}));

function paintGuides(guides, canvas, area, graph) {
  const isMain = graph.getOptionForAxis("drawAxis", "x");
  const colours = new Map(
    [...new Set(guides.map(guide => guide.colour))].map(name => [name, themeColour(name)]),
  );
  let labelsEnd = -Infinity;

  const painters = {
    band(left, right) {
      const width = Math.max(right - left, MIN_BAND_WIDTH);
      canvas.globalAlpha = 0.15;
      canvas.fillRect((left + right - width) / 2, area.y, width, area.h);
      canvas.globalAlpha = 1;
    },
    level(left, right, {height}) {
      if (isMain) canvas.fillRect(left, graph.toDomYCoord(height) - 1, right - left, 2);
    },
    tick(left) {
      if (isMain) canvas.fillRect(left, area.y + area.h - 5, 2, 5);
    },
    mark(left, right, {label}) {
      for (let y = area.y; y < area.y + area.h; y += 2 * DASH) canvas.fillRect(left, y, 1, DASH);
      if (isMain && left > labelsEnd) {
        canvas.fillText(label, left + 4, area.y + 32);
        labelsEnd = left + 4 + canvas.measureText(label).width;
      }
    },
  };

  canvas.font = "11px system-ui, sans-serif";
  for (const guide of [...guides].sort((a, b) => a.place - b.place)) {
    const [left, right] = [guide.place, guide.end ?? guide.place].map(x => graph.toDomXCoord(x));
    if (right >= area.x && left <= area.x + area.w) {
      canvas.fillStyle = colours.get(guide.colour);
      painters[guide.kind](left, right, guide);
    }
  }
}
