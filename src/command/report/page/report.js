// SPDX-License-Identifier: MIT
// The page of `report`: its JSON, with `series` for the chosen window and then the others.

const BOUND_NAMES = {cpu: "CPU", gpu: "GPU", swap: "Swap", "off-cpu": "Off-CPU"};

const countStutters = report => Object.values(report.stutters_by_cause).reduce((a, b) => a + b);

function describeOrigin(origin) {
  const {range} = origin;
  return [
    origin.renderer,
    origin.contexts && plural(origin.frames, "frame"),
    range &&
      `only ${clockTime(range.from)} to ${range.to === null ? "the end" : clockTime(range.to)}`,
    origin.ending,
    origin.dropped && `${plural(origin.dropped, "record")} dropped`,
    ...origin.notices,
    origin.stacks_missing,
    origin.started.replace("T", " ").replace("Z", " UTC"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function showOverview(report) {
  const times = report.frame_time;

  document.title = `${report.command_line.slice(0, 80)} – glperfmon report`;
  byId("command").textContent = report.command_line;
  byId("origin").append(element("p", {}, describeOrigin(report)));

  if (times) {
    const share =
      report.bound === "unknown" ? "" : `, ${Math.round(100 * report.bound_share)}% of the time`;
    addTile(
      "Frame rate",
      quantity(report.fps, "fps"),
      `1% low ${quantity(report.fps_1_percent_low, "fps")}`,
    );
    addTile(
      "Median frame",
      duration(times.median),
      `p90 ${duration(times.p90)}, p95 ${duration(times.p95)}`,
    );
    addTile("99th percentile", duration(times.p99), `slowest ${duration(times.max)}`);
    addTile(
      "Stutters",
      quantity(countStutters(report)),
      (report.hitch_share ? `they lost ${percent(report.hitch_share)} of ` : "in ") +
        duration(times.total),
    );
    addTile("Bound by", BOUND_NAMES[report.bound] ?? "Unknown", report.bound_meaning + share);
  } else if (report.contexts) {
    addTile(
      "Frames",
      "None",
      report.frames ? "after start-up" : "If it never swaps, record with --frame-on.",
    );
  } else if (!allSpans(report).length) {
    addTile("Recorded", "Nothing", "The program used no GL, ITT or OpenCL that could be seen.");
  }
  if (report.startup.frames)
    addTile("Start-up", duration(report.startup.time), "frame 0, left out of the rest");
  if (report.idle.frames)
    addTile(
      "Idle",
      duration(report.idle.time),
      `in ${plural(report.idle.frames, "frame")}, left out of the rest`,
    );
}

function showStutters(report, onChoose) {
  const {stutters} = report;
  const count = countStutters(report);
  const section = addSection(
    "stutters",
    "Stutters",
    !count
      ? "No frame stands out from its neighbours."
      : count > stutters.length
        ? `the worst ${quantity(stutters.length)} of ${quantity(count)}`
        : "",
    byId("beside-frame"),
  );

  section.querySelector(".bar").append(
    element(
      "ul",
      {className: "keys"},
      ...Object.entries(report.stutters_by_cause)
        .filter(([, each]) => each)
        .map(([cause, each]) => element("li", {}, colourKey(cause, `${quantity(each)} ${cause}`))),
    ),
  );
  return new Table(
    section,
    knownColumns(
      [
        {
          heading: "Frame",
          unit: "",
          value: s => s.frame,
          show: s => (s.frames > 1 ? `${s.frame}–${s.last_frame}` : String(s.frame)),
        },
        {heading: "Worst", unit: "ns", value: s => s.worst.duration},
        figureColumn("Lost", "lost", "ns"),
        {heading: "Cause", value: s => s.cause, show: s => colourKey(s.cause)},
        {heading: "What", value: s => (s.judder ? "judder: " : "") + s.summary},
        {
          heading: "Where",
          value: s => locationText(s.place) || (stutters.some(other => other.place) ? "" : null),
        },
      ],
      stutters,
    ),
    stutters,
    {onChoose},
  );
}

// Stutters that share a cause and a place in the code.
function showPlaces(report, onChoose) {
  const {places} = report;

  if (places.every(place => place.count === 1)) return;
  new Table(
    addSection("places", "Stutters by place", "by the time lost", byId("beside-frame")),
    [
      figureColumn("Lost", "time_lost", "ns"),
      figureColumn("Times", "count"),
      {heading: "Cause", value: place => place.cause, show: place => colourKey(place.cause)},
      {heading: "The worst", value: place => place.summary},
      {heading: "Where", value: place => locationText(place.place)},
    ],
    places,
    {onChoose: place => onChoose(report.stutters.find(stutter => stutter.frame === place.frame))},
  );
}

function showPhases(report, onChoose) {
  if (report.phases.length < 2) return;
  new Table(
    addSection(
      "phases",
      "Phases",
      "stretches with one usual frame time; choose one to zoom to it",
      byId("beside-frame"),
    ),
    [
      {
        heading: "From frame",
        unit: "",
        value: phase => phase.frame,
        show: phase => String(phase.frame),
      },
      figureColumn("Frames", "frames"),
      {
        heading: "At",
        unit: "",
        value: phase => phase.frame,
        show: phase => clockTime(phase.time),
      },
      figureColumn("Median frame", "median", "ns"),
    ],
    report.phases,
    {onChoose},
  );
}

function showTimeline(report, [series, ...others]) {
  const indexOf = number => Math.min(firstFrom(series.frames, number), series.count - 1);
  const endOf = (its, index) => its.times[index] + its.duration.values.at(index);
  const spanOf = (first, last) => [series.times[indexOf(first)], endOf(series, indexOf(last))];
  const phaseSpan = phase => spanOf(phase.frame, phase.frame + phase.frames - 1);
  const episodeAt = number =>
    report.stutters.find(({frame, last_frame: last}) => number >= frame && number <= last);

  // Most frames of a judder are ordinary, and the median passes over its beats.
  const isOrdinary = index =>
    !series.probe_times.at(index) && (episodeAt(series.frames[index])?.judder ?? true);

  function show(frame) {
    stutterTable.choose(frame.stutter);
    timeline.choose(frame.index, frame.time, frame.time + frame.duration);
    showFrame(series, frame, isOrdinary);
  }

  const frameOfStutter = stutter => ({
    ...stutter.worst,
    stutter,
    index: indexOf(stutter.worst.frame),
  });

  function frameAt(index) {
    const stutter = episodeAt(series.frames[index]);
    return stutter?.worst.frame === series.frames[index]
      ? frameOfStutter(stutter)
      : {
          index,
          stutter,
          frame: series.frames[index],
          time: series.times[index],
          duration: series.duration.values.at(index),
          probeTime: series.probe_times.at(index),
          values: series.counters.map(counter => counter.values.at(index)),
        };
  }

  function choose(frame) {
    remember("frame", frame.frame);
    show(frame);
  }

  function chooseRow(stutter) {
    if (stutter) {
      choose(frameOfStutter(stutter));
      byId("frame-head").scrollIntoView({block: "nearest"});
    }
  }

  const dots = report.stutters
    .map(stutter => {
      const {frame, time, duration: height} = stutter.worst;
      const node = element("button", {
        className: "dot",
        tabIndex: -1,
        onclick: () => choose(frameOfStutter(stutter)),
        title: `Frame ${frame}: ${duration(height)}, ${stutter.cause}`,
      });
      return {place: (time + (time + height)) / 2, height, node: coloured(node, stutter.cause)};
    })
    .sort((a, b) => a.place - b.place);

  const drawn = [series, ...others.filter(other => other.count)];
  const ends = [
    ...drawn.flatMap(its => [its.times[0], endOf(its, its.count - 1)]),
    ...report.stutters.map(({worst}) => worst.time + worst.duration),
  ];

  for (const its of drawn) {
    const window = report.windows.find(each => each.window === its.window);
    Object.assign(its, {
      places: its.times,
      end: endOf(its, its.count - 1),
      colour: its === series ? "line" : "counter",
      label: `Frame time of window ${window.window}, in ${window.process}`,
    });
  }
  const timeline = new Timeline({
    runs: [series],
    others: drawn.slice(1),
    dots,
    formatPlace: clockTime,
    minStep: 1e6,
    extent: [Math.min(...ends), Math.max(...ends, Math.min(...ends) + 1)],
    onPick: index => choose(frameAt(index)),
    guides: [
      ...report.stutters
        .filter(stutter => stutter.frames > 1)
        .map(stutter => {
          const [place, end] = spanOf(stutter.frame, stutter.last_frame);
          return {kind: "band", place, end, colour: stutter.cause};
        }),
      ...(report.phases.length > 1 ? report.phases : []).map(phase => {
        const [place, end] = phaseSpan(phase);
        return {kind: "level", place, end, colour: "phase", height: phase.median};
      }),
      ...[...series.times]
        .filter((_, index) => series.probe_times.at(index))
        .map(place => ({kind: "tick", place, colour: "probe"})),
      ...markGuides(report.marks, time => time),
    ],
  });
  const stutterTable = showStutters(report, chooseRow);
  showPlaces(report, chooseRow);
  showPhases(report, phase => {
    timeline.zoom(phaseSpan(phase));
    byId("frame-chart").scrollIntoView({block: "nearest"});
  });

  byId("legend").append(
    ...[
      timeline.guides.some(guide => guide.kind === "level") &&
        colourKey("phase", "a phase's median"),
      timeline.guides.some(guide => guide.kind === "tick") && colourKey("probe", "probe frame"),
    ].filter(Boolean),
  );
  byId("thinning").append(
    thinningNote(series),
    others.some(other => other.frames_per_point > 1)
      ? " Other windows' charts keep the slowest of several frames."
      : "",
    report.windows.length > others.length + 1
      ? ` Only the ${others.length + 1} busiest windows are drawn.`
      : "",
  );

  const wanted = view.has("frame") ? Number(view.get("frame")) : report.stutters[0]?.worst.frame;
  const stutter = report.stutters.find(each => each.worst.frame === wanted);
  const durations = series.duration.values.all;
  const slowest = durations.indexOf(durations.reduce((a, b) => Math.max(a, b)));
  show(
    stutter
      ? frameOfStutter(stutter)
      : frameAt(Math.max(wanted >= 0 ? indexOf(wanted) : slowest, 0)),
  );
}

function showReport(report, allSeries) {
  showOverview(report);
  [showPasses, showPassCounters, showPrograms, showFunctions, showSpans, showWindows].forEach(
    show => show(report),
  );
  byId("frames").hidden = !allSeries[0].count;
  if (allSeries[0].count) showTimeline(report, allSeries);
}
