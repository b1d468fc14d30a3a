// SPDX-License-Identifier: MIT
// One frame's breakdown: where its time went, the code and object behind a stutter, and its
// counters beside the usual ones.

const TIMED_CALLS = ["shader", "upload", "readback", "gpu-wait", "swap"];
const NEIGHBOURS_PER_SIDE = 24;

const baseName = path => path.slice(path.lastIndexOf("/") + 1);

function placeText({function: name, file, line, module, address}) {
  if (file) return baseName(file) + (line ? `:${line}` : "");
  return module ? baseName(module) + (name ? "" : `+0x${address.toString(16)}`) : "";
}

const locationText = at =>
  !at ? "" : at.function ? `${at.function} (${placeText(at)})` : placeText(at);

function showParts(counters, frame) {
  const timeOf = call => counters.find(counter => counter.name === `${call}-time`)?.value;
  const parts = TIMED_CALLS.map(call => ({colour: call, label: call, time: timeOf(call)})).filter(
    part => !isMissing(part.time),
  );
  const cause = frame.stutter?.cause;
  const rest =
    parts.length === TIMED_CALLS.length
      ? {
          colour: cause && !TIMED_CALLS.includes(cause) ? cause : "other",
          label: "outside timed calls",
        }
      : {colour: "unknown", label: "unknown, as not all call times were recorded:"};

  // The times have three digits, so less than a hundredth of the frame may be only rounding.
  rest.time = parts.reduce((left, part) => left - part.time, frame.duration);
  const shown = [...parts, rest].filter(part => part.time > frame.duration / 100);

  byId("frame-bar").replaceChildren(
    ...shown.map(part => {
      const piece = coloured(element("div", {title: part.label}), part.colour);
      piece.style.flexGrow = part.time;
      return piece;
    }),
  );
  byId("frame-parts").replaceChildren(
    ...shown.map(part =>
      element("li", {}, colourKey(part.colour, `${part.label} ${duration(part.time)}`)),
    ),
  );
}

function describeStack({stack, place}) {
  // One line is enough for a run of calls inside a library that has no names.
  const lines = stack.filter(
    (at, i) =>
      at.function ||
      at.address === place.address ||
      i === 0 ||
      stack[i - 1].function ||
      at.module !== stack[i - 1].module,
  );

  return element(
    "details",
    {open: true},
    element("summary", {}, "Stack"),
    element(
      "ol",
      {className: "stack"},
      ...lines.map(at =>
        element(
          "li",
          {
            className: locationText(at) === locationText(place) ? "own" : "",
            title: at.file ?? at.module ?? "",
          },
          at.function ?? "",
          " ",
          element(
            "span",
            {className: "note"},
            placeText(at) || "generated code",
            at.guessed ? " (a guess)" : "",
          ),
        ),
      ),
    ),
  );
}

function describeObject({kind, name, label, width, height, depth, format, size, source}) {
  const facts = [
    [width, height, depth].filter(Boolean).join("×"),
    format,
    size && quantity(size, "bytes"),
  ];
  const title = [[kind, name, label && `“${label}”`].filter(Boolean).join(" "), ...facts]
    .filter(Boolean)
    .join(", ");

  return source
    ? element("details", {}, element("summary", {}, title), element("pre", {}, source))
    : element("p", {}, title);
}

function describeEpisode({frame, last_frame: last, frames, lost, period, judder}) {
  if (judder)
    return `A judder: one frame in ${period} is slow from ${frame} to ${last}, which lost ${duration(lost)}.`;
  return [
    period && `Its like comes every ${quantity(period)} frames.`,
    frames > 1 && `Frames ${frame} to ${last} lost ${duration(lost)}. In all of them together:`,
  ]
    .filter(Boolean)
    .join(" ");
}

function showVerdict({stutter, probeTime}) {
  const paragraph = (...content) => element("p", {}, ...content);

  byId("frame-verdict").replaceChildren(
    ...[
      stutter && describeEpisode(stutter) && paragraph(describeEpisode(stutter)),
      stutter && paragraph(colourKey(stutter.cause), stutter.evidence),
      stutter && stutter.summary !== stutter.evidence && paragraph(stutter.summary),
      probeTime > 0 &&
        paragraph(
          colourKey("probe"),
          `glperfmon timed each draw here, which added ` +
            `${duration(probeTime)}. It is no stutter, and is left out of the figures.`,
        ),
    ].filter(Boolean),
  );
  byId("frame-culprit").replaceChildren(
    ...[
      stutter?.object && describeObject(stutter.object),
      stutter?.stack.length && describeStack(stutter),
    ].filter(Boolean),
  );
}

function showCounters(counters) {
  const isUnusual = counter => counter.value > 2 * counter.usual;
  const figure = (heading, key) => ({
    heading,
    unit: "",
    value: counter => counter[key],
    show: counter => quantity(counter[key], counter.unit),
  });

  new Table(
    byId("frame-counters"),
    [
      {heading: "Counter", value: counter => counter.name},
      figure("This frame", "value"),
      figure("Nearby", "usual"),
    ],
    counters.sort((a, b) => isUnusual(b) - isUnusual(a)),
    {classOf: counter => (isUnusual(counter) ? "unusual" : "")},
  );
}

// `isOrdinary` says which points may stand for the usual frame.
function showFrame(series, frame, isOrdinary) {
  const reach = Math.ceil(NEIGHBOURS_PER_SIDE / series.frames_per_point);
  const nearby = Array.from({length: 2 * reach + 1}, (_, i) => frame.index - reach + i).filter(
    index =>
      index >= 0 && index < series.count && (series.frames_per_point > 1 || isOrdinary(index)),
  );
  const counters = series.counters.map(({name, unit, values, usual}, column) => ({
    name,
    unit,
    value: frame.values[column],
    usual: quantile(
      nearby.map(index => (usual ?? values).at(index)),
      0.5,
    ),
  }));

  byId("frame-title").textContent = `Frame ${frame.frame}: ${duration(frame.duration)}`;
  byId("frame-when").textContent = `at ${clockTime(frame.time)}`;
  showVerdict(frame);
  showParts(counters, frame);
  showCounters(counters);
}
