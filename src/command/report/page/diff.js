// SPDX-License-Identifier: MIT
// The page of `diff`: its JSON, with `series` for the base and the new run.

const TOTALS = {"after-startup": "after start-up", shutdown: "shut-down", run: "whole run"};

function changeName({name, startup_only: isStartup, total_of: part}) {
  return isStartup || part ? `${name} (${isStartup ? "start-up" : TOTALS[part]}, in all)` : name;
}

function changeText({change_percent: change, interval_percent: interval, base, new: next}) {
  if (isMissing(change)) return base === 0 && next ? "from 0" : "–";
  const margin = interval ? ` ±${quantity((interval[1] - interval[0]) / 2)}` : "";
  return `${change > 0 ? "+" : ""}${quantity(change)}%${margin}`;
}

// `changeOf` gives an item's change. A rise from 0 has no percentage, and sorts as the largest.
function changeColumns(changeOf, prefix = "") {
  const amount = (heading, key) => ({
    heading: prefix + heading,
    unit: "",
    value: item => changeOf(item)[key],
    show: item => quantity(changeOf(item)[key], changeOf(item).unit),
  });
  const size = ({change_percent: change, base, new: next}) =>
    change ?? (base === 0 && next ? Number.MAX_VALUE : null);

  return [
    amount("base", "base"),
    amount("new", "new"),
    {
      heading: "change",
      unit: "",
      value: item => size(changeOf(item)),
      show: item => changeText(changeOf(item)),
    },
  ];
}

function showChanges(id, title, note, items, columns, classOf) {
  if (items.length)
    new Table(addSection(id, title, note), knownColumns(columns, items), items, {classOf});
}

function showOverlay(diff, allSeries) {
  const runs = allSeries
    .map((series, index) => ({
      ...series,
      label: index ? "new" : "base",
      colour: index ? "line" : "base",
      origin: index ? diff.new : diff.base,
    }))
    .filter(run => run.count);

  // Runs of the same scene match frame by frame, and runs of the same play by their times.
  const byTime = view.get("axis") === "time";
  for (const run of runs) {
    const shift = run.frames[0] - (runs[0].origin.range ? 0 : 1);
    run.places = byTime
      ? run.times.map(time => time - run.times[0])
      : run.frames.map(frame => frame - shift);
    run.end = run.places.at(-1) + (byTime ? run.duration.values.at(run.count - 1) : 1);
  }

  const timeline = new Timeline({
    runs,
    extent: [runs[0].places[0], Math.max(2, ...runs.map(run => run.end))],
    formatPlace: byTime ? clockTime : place => quantity(place),
    minStep: byTime ? 1e6 : 1,
    onPick: index => {
      const {places, end} = timeline.run;
      timeline.choose(index, places[index], places[index + 1] ?? end);
      timeline.hover(timeline.main, timeline.chosen.place, 0);
    },
    guides: runs.flatMap(run =>
      markGuides(
        run.origin.marks.filter(mark => mark.time >= run.times[0]),
        time => run.places[firstFrom(run.times, time)] ?? Infinity,
        run.colour,
      ),
    ),
  });

  byId("legend").append(
    ...runs.map(run => colourKey(run.colour, run.label)),
    element(
      "button",
      {
        id: "switch-axis",
        className: "plain",
        onclick: () => {
          view.set("axis", byTime ? "frames" : "time");
          view.delete("range");
          location.hash = view;
          location.reload();
        },
      },
      byTime ? "Line up by frame" : "Line up by time",
    ),
  );
  byId("thinning").append(runs.map(thinningNote).find(Boolean) ?? "");
  timeline.draw();
}

function showDiff(diff, allSeries) {
  const frameTime = diff.counters.find(change => change.name === "frame-time");

  document.title = `${diff.base.file} and ${diff.new.file} – glperfmon diff`;
  byId("brand").textContent = "glperfmon diff";
  byId("command").textContent = `${diff.base.file} → ${diff.new.file}`;
  byId("origin").append(
    ...["base", "new"].map(run =>
      element(
        "p",
        {},
        `${run}: ${diff[run].command_line} · ${describeOrigin({...diff[run], notices: []})}`,
      ),
    ),
    ...diff.notices.map(notice => element("p", {}, notice)),
  );

  if (diff.verdict) {
    const several = diff.base.runs.length + diff.new.runs.length > 2;
    addTile(
      "Verdict",
      diff.verdict,
      diff.crashed ? "a run crashed" : several ? "the charts show each side's first run" : "",
    );
  }
  if (frameTime) {
    addTile("Base", duration(frameTime.base), "a frame, on average");
    addTile("New", duration(frameTime.new), "a frame, on average");
    addTile("Change", changeText(frameTime), "in frame time");
  }
  if (diff.gates.length)
    addTile(
      "Gates",
      diff.failed ? "Failed" : "Passed",
      `${quantity(diff.gates.filter(gate => gate.failed).length)} of ${quantity(diff.gates.length)} failed`,
    );

  showChanges("findings", "What changed", "", diff.findings, [
    {heading: "Verdict", value: finding => finding.verdict},
    {heading: "What", value: finding => finding.summary},
  ]);
  showChanges(
    "gates",
    "Gates",
    "",
    diff.gates,
    [
      {heading: "Counter", value: changeName},
      ...changeColumns(gate => gate),
      figureColumn("limit", "limit_percent", "%"),
      {heading: "Result", value: gate => (gate.failed ? "failed" : "passed")},
    ],
    gate => (gate.failed ? "unusual" : ""),
  );
  showChanges("counters", "Counters", "per frame", diff.counters, [
    {heading: "Counter", value: changeName},
    ...changeColumns(change => change),
  ]);
  for (const [key, title] of [
    ["passes", "Passes"],
    ["programs", "Shader programs"],
  ]) {
    showChanges(key, title, "per frame", diff[key], [
      {heading: "Name", value: item => item.name},
      ...changeColumns(item => item.gpu_time, "GPU, "),
      ...changeColumns(item => item.cpu_time, "CPU, "),
      ...changeColumns(item => item.draws, "Draws, "),
    ]);
  }
  showChanges("functions", "Functions", "CPU time per frame", diff.functions, [
    {heading: "Function", value: item => item.name},
    ...changeColumns(item => item.cpu_time),
  ]);
  showChanges("spans", "Tasks, waits and kernels", "over the whole run", allSpans(diff), [
    {heading: "Name", value: spanName},
    {heading: "Kind", value: span => span.kind},
    ...changeColumns(span => span.total, "Total, "),
    ...changeColumns(span => span.median, "Median, "),
  ]);

  byId("frame").hidden = true;
  byId("frames").classList.add("wide");
  byId("frames").hidden = !allSeries.some(series => series.count);
  if (!byId("frames").hidden) showOverlay(diff, allSeries);
}
