// SPDX-License-Identifier: MIT
// Builds the page from its data: that of `report --json`, with counters and points.

const BOUND_NAMES = {cpu: "CPU", gpu: "GPU", swap: "Swap", "off-cpu": "Off-CPU"};
const FIRST_COUNTERS = ["thread-time", "draw-calls"];

const report = JSON.parse(byId("data").textContent);
const numStutters = Object.values(report.stutters_by_cause).reduce((a, b) => a + b);
const plural = (count, noun) => `${quantity(count)} ${noun}${count === 1 ? "" : "s"}`;

// The points and the stutters as one list, in the order of the chart.
function readFrames() {
  const frames = new Map(report.points.map(
    ([position, context, frame, time, duration, values, mean, peaks]) =>
      [position, {position, context, frame, time, duration, values, mean, peaks}]));

  for (const stutter of report.stutters)
    frames.set(stutter.position, Object.assign(stutter, frames.get(stutter.position)));
  return [...frames.values()].sort((a, b) => a.position - b.position);
}

function showOverview() {
  const times = report.frame_time;
  const tile = (name, figure, note) => byId("tiles").append(element(
    "div", {}, element("dt", {}, name), element("dd", {className: "figure"}, figure),
    element("dd", {className: "note"}, note)));

  document.title = `${report.command_line.slice(0, 80)} – glperfmon report`;
  byId("command").textContent = report.command_line;
  byId("origin").textContent = [
    report.renderer, plural(report.frames, "frame"),
    report.ending,
    ...report.windows.filter(window => !window.chosen).slice(0, 6).map(window =>
      `also window ${window.window} of ${window.process}: ${plural(window.frames, "frame")}, ` +
      quantity(window.fps, "fps")),
    report.dropped && `${plural(report.dropped, "record")} dropped`,
    ...report.notices,
    report.started.replace("T", " ").replace("Z", " UTC"),
  ].filter(Boolean).join(" · ");

  if (times) {
    const percent = Math.round(100 * report.bound_share);
    const share = report.bound === "unknown" ? "" : `, ${percent}% of the time`;
    tile("Frame rate", quantity(report.fps, "fps"),
         `1% low ${quantity(report.fps_1_percent_low, "fps")}`);
    tile("Median frame", duration(times.median),
         `p90 ${duration(times.p90)}, p95 ${duration(times.p95)}`);
    tile("99th percentile", duration(times.p99), `slowest ${duration(times.max)}`);
    tile("Stutters", quantity(numStutters), `in ${duration(times.total)}`);
    tile("Bound by", BOUND_NAMES[report.bound] ?? "Unknown", report.bound_meaning + share);
  } else {
    tile("Frames", "None",
         report.frames ? "after start-up" : "If it never swaps, record with --frame-on.");
  }
  if (report.startup.frames)
    tile("Start-up", duration(report.startup.time), "frame 0, left out of the rest");
}

function showStutters(onChoose) {
  byId("causes").append(...Object.entries(report.stutters_by_cause).filter(([, count]) => count)
    .map(([cause, count]) => element("li", {}, colourKey(cause, `${quantity(count)} ${cause}`))));
  if (!numStutters)
    byId("stutter-note").append("No frame stands out from its neighbours.");
  else if (numStutters > report.stutters.length)
    byId("stutter-note").append(`The worst ${quantity(report.stutters.length)} are shown.`);

  return fillTable(byId("stutter-table"), [
    {heading: "Frame", unit: "", value: s => s.frame, show: s => String(s.frame)},
    {heading: "Took", unit: "ns", value: s => s.duration},
    {heading: "Usual", unit: "ns", value: s => s.usual_duration},
    {heading: "Cause", value: s => s.cause, show: s => colourKey(s.cause)},
    {heading: "Evidence", value: s => s.evidence},
  ], report.stutters, onChoose);
}

function showPasses() {
  const rank = report.passes_ranked_by;
  const cost = pass => pass[rank] ?? pass.cpu_time;
  const highest = Math.max(1, ...report.passes.map(cost));
  const perFrame = (heading, key, unit) => ({heading, unit, value: pass => pass.per_frame[key]});
  const meter = pass => {
    const fill = element("div");
    fill.style.width = `${100 * cost(pass) / highest}%`;
    return element("div", {className: "meter"}, fill);
  };

  byId("pass-note").textContent = report.passes.length
    ? `by ${rank === "gpu_time" ? "GPU" : "CPU"} time; a pass includes those inside it`
    : "None. Name them with glPushDebugGroup.";
  fillTable(byId("pass-table"), [
    {heading: "Name", value: pass => pass.name + (pass.startup_only ? " (start-up only)" : "")},
    {heading: "Total", unit: "ns", value: cost},
    {heading: "Cost", value: pass => -cost(pass), show: meter},
    perFrame("GPU / frame", "gpu_time", "ns"), perFrame("CPU / frame", "cpu_time", "ns"),
    perFrame("Draws / frame", "draws", ""), perFrame("Vertices / frame", "vertices", ""),
    {heading: "Runs", unit: "", value: pass => pass.runs},
  ], report.passes);
}

function showSpans() {
  const kinds = {tasks: "task", regions: "region", lock_waits: "lock wait", kernels: "kernel",
                 cl_commands: "CL command"};
  const spans = Object.entries(kinds).flatMap(([key, kind]) => report[key].map(span => ({kind, ...span})));
  const time = (heading, key) => ({heading, unit: "ns", value: span => span[key] ?? null});

  byId("spans").hidden = !spans.length;
  fillTable(byId("span-table"), [
    {heading: "Name", value: span => span.name + (span.domain && ` (${span.domain})`)},
    {heading: "Kind", value: span => span.kind},
    {heading: "Count", unit: "", value: span => span.count},
    time("Total", "total"), time("Median", "median"), time("p99", "p99"),
    ...spans.some(span => "queue_delay" in span) ? [time("Queue delay", "queue_delay")] : [],
  ], spans.sort((a, b) => b.total - a.total));
}

function offerCounters(charts) {
  const select = byId("add-counter");
  const groups = new Map();
  const add = option => {
    option.disabled = true;
    charts.addCounter(report.counters[option.value], option.value, () => option.disabled = false);
  };

  report.counters.forEach((counter, index) => {
    const option = element("option", {value: index}, counter.name);
    if (!groups.has(counter.group))
      groups.set(counter.group, select.appendChild(element("optgroup", {label: counter.group})));
    groups.get(counter.group).append(option);
    if (FIRST_COUNTERS.includes(counter.name))
      add(option);
  });
  select.onchange = () => {
    add(select.selectedOptions[0]);
    select.value = "";
  };
}

function showTimeline(frames) {
  const isThinned = report.frames_per_point > 1;
  const stutterRows = showStutters(choose);
  const charts = new Charts(frames, isThinned, hover, choose);

  function hover(frame) {
    byId("hover").value = frame ? `${frameName(report, frame)}: ${duration(frame.duration)}` : "";
  }

  function choose(frame) {
    stutterRows.forEach((row, stutter) => row.classList.toggle("chosen", stutter === frame));
    charts.choose(frame);
    showFrame(report, frames, frame);
  }

  byId("chart-note").append(
    "Drag to zoom, shift-drag to pan, and click a frame for its breakdown.",
    isThinned ? ` A point is the slowest of ${quantity(report.frames_per_point)} frames,` +
                " with their mean in grey; a counter shows its peak." : "");
  offerCounters(charts);
  choose(report.stutters[0] ?? frames.reduce((a, b) => b.duration > a.duration ? b : a));
}

showOverview();
showPasses();
showSpans();
if (report.points.length)
  showTimeline(readFrames());
else
  ["timeline", "frame", "stutters"].forEach(id => byId(id).hidden = true);
