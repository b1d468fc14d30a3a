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

function showPasses(report) {
  const rank = report.passes_ranked_by;
  const cost = pass => pass[rank] ?? pass.cpu_time;
  const remark = pass =>
    pass.startup_only ? " (start-up only)" : pass.spans_frames ? " (spans frames)" : "";

  if (!report.passes.length && !report.contexts) return;
  const section = addSection(
    "passes",
    "Passes",
    report.passes.length
      ? `by ${rank === "gpu_time" ? "GPU" : "CPU"} time; a pass includes those inside it`
      : "None. Name them with glPushDebugGroup.",
  );
  new Table(
    section,
    knownColumns(
      [
        {heading: "Name", value: pass => pass.name + remark(pass)},
        {heading: "Total", unit: "ns", value: cost},
        meterColumn(report.passes, cost),
        perFrameColumn("GPU / frame", "gpu_time", "ns"),
        perFrameColumn("CPU / frame", "cpu_time", "ns"),
        perFrameColumn("Draws / frame", "draws"),
        perFrameColumn("Vertices / frame", "vertices"),
        perFrameColumn("Fragments / frame", "fragments"),
        figureColumn("Runs", "runs"),
      ],
      report.passes,
    ),
    report.passes,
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
