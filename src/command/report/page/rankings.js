// SPDX-License-Identifier: MIT
// The report's tables of what costs most.

const SPAN_KINDS = {
  tasks: "task",
  regions: "region",
  lock_waits: "lock wait",
  kernels: "kernel",
  cl_commands: "CL command",
};

const spanName = span => span.name + (span.domain && ` (${span.domain})`);
const allSpans = data =>
  Object.entries(SPAN_KINDS).flatMap(([key, kind]) => data[key].map(span => ({kind, ...span})));
const figureColumn = (heading, key, unit = "") => ({heading, unit, value: item => item[key]});
const perFrameColumn = (heading, key, unit = "") => ({
  heading,
  unit,
  value: item => item.per_frame[key],
});

// Leaves out the columns that no row has a value for.
const knownColumns = (columns, items) =>
  columns.filter(column => items.some(item => !isMissing(column.value(item))));

function meterColumn(items, cost) {
  const highest = items.reduce((most, item) => Math.max(most, cost(item) ?? 0), 1);
  return {
    heading: "Cost",
    value: item => -cost(item),
    show: item => {
      const fill = element("div");
      fill.style.width = `${(100 * cost(item)) / highest}%`;
      return element("div", {className: "meter"}, fill);
    },
  };
}

// Passes and programs have the same figures.
function costTable(section, report, items, options) {
  const cost = item => item[report.passes_ranked_by] ?? item.cpu_time;
  const remark = item =>
    item.startup_only ? " (start-up only)" : item.spans_frames ? " (spans frames)" : "";

  return new Table(
    section,
    knownColumns(
      [
        {heading: "Name", value: item => item.name + remark(item)},
        {heading: "Total", unit: "ns", value: cost},
        meterColumn(items, cost),
        perFrameColumn("GPU / frame", "gpu_time", "ns"),
        perFrameColumn("CPU / frame", "cpu_time", "ns"),
        perFrameColumn("Draws / frame", "draws"),
        perFrameColumn("Vertices / frame", "vertices"),
        perFrameColumn("Fragments / frame", "fragments"),
        figureColumn("Runs", "runs"),
      ],
      items,
    ),
    items,
    options,
  );
}

function showPasses(report) {
  const rank = report.passes_ranked_by === "gpu_time" ? "GPU" : "CPU";
  const whyNone = report.probes
    ? "None: nothing was drawn in a probe frame."
    : "Unknown: no frame was probed. Record with --probes always.";

  if (report.passes.length || report.contexts) {
    const note = report.passes.length
      ? `by ${rank} time; a pass includes those inside it`
      : whyNone;
    costTable(addSection("passes", "Passes", note), report, report.passes);
  }
}

function showPassCounters({pass_counters: rows}) {
  if (!rows.length) return;
  new Table(
    addSection("pass-counters", "Counters in passes", "the mean of a run"),
    [
      {heading: "Pass", value: row => row.pass},
      {heading: "Counter", value: row => row.counter},
      {
        heading: "Mean",
        unit: "",
        value: row => row.mean,
        show: row => quantity(row.mean, row.unit),
      },
      figureColumn("Runs", "runs"),
    ],
    rows,
  );
}

function showPrograms(report) {
  const {
    programs,
    draws: {timed, draws},
  } = report;
  if (!programs.length) return;

  const section = addSection(
    "programs",
    "Shader programs",
    `from ${plural(report.probes, "probe frame")}; choose one for its source`,
  );
  const source = section.appendChild(element("div", {id: "source"}));
  const table = costTable(section, report, programs, {onChoose: showSource});

  function showSource(program) {
    const whyNone = program.sources
      ? "It was not built from GLSL in this run."
      : "The page has no room for it: use report --program NAME.";
    table.choose(program);
    source.replaceChildren(
      element("h3", {}, `Source of ${program.name}`),
      ...(program.sources?.length
        ? program.sources.map(text => element("pre", {tabIndex: 0}, text))
        : [element("p", {className: "note"}, whyNone)]),
    );
    source.scrollIntoView({block: "nearest"});
  }

  if (!draws.length) return;
  const some = timed > draws.length ? `the costliest of ${quantity(timed)}, ` : "";
  new Table(
    addSection("draws", "Draws", `${some}each in the probe frame of its median time`),
    knownColumns(
      [
        {heading: "Program", value: draw => draw.program},
        {heading: "Pass", value: draw => draw.pass},
        figureColumn("GPU time", "gpu_time", "ns"),
        meterColumn(draws, draw => draw.gpu_time),
        figureColumn("Vertices", "vertices"),
        figureColumn("Fragments", "fragments"),
        {...figureColumn("Frame", "frame"), show: draw => String(draw.frame)},
        figureColumn("Draw", "draw"),
      ],
      draws,
    ),
    draws,
    {
      onChoose: draw =>
        showSource(programs.find(program => program.name === draw.program) ?? {name: draw.program}),
    },
  );
}

function showFunctions(report) {
  const {functions} = report;

  if (!functions.length) return;
  new Table(
    addSection(
      "functions",
      "Functions",
      "CPU time of the swapping thread in a healthy frame, from samples",
    ),
    [
      {heading: "Function", value: each => each.function ?? "(no name)"},
      {heading: "Where", value: placeText},
      figureColumn("Time / frame", "time", "ns"),
      meterColumn(functions, each => each.time),
      figureColumn("Samples", "samples"),
    ],
    functions,
  );
}

function showSpans(report) {
  const spans = allSpans(report).sort((a, b) => b.total - a.total);

  if (!spans.length) return;
  new Table(
    addSection("spans", "Tasks, waits and kernels", "by total time"),
    knownColumns(
      [
        {heading: "Name", value: spanName},
        {heading: "Kind", value: span => span.kind},
        figureColumn("Count", "count"),
        figureColumn("Total", "total", "ns"),
        figureColumn("Median", "median", "ns"),
        figureColumn("p99", "p99", "ns"),
        figureColumn("Queue delay", "queue_delay", "ns"),
      ],
      spans,
    ),
    spans,
  );
}

function showWindows(report) {
  if (report.windows.length < 2) return;
  new Table(
    addSection("windows", "Windows", "--window N gives another one's figures"),
    [
      figureColumn("Window", "window"),
      {heading: "Process", value: window => `${window.process} (pid ${window.pid})`},
      {heading: "Size", value: window => (window.width ? `${window.width}×${window.height}` : "–")},
      {heading: "Renderer", value: window => window.renderer},
      figureColumn("Frames", "frames"),
      figureColumn("Rate", "fps", "fps"),
    ],
    report.windows,
  ).choose(report.windows.find(window => window.chosen));
}
