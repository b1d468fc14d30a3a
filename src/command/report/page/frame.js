// SPDX-License-Identifier: MIT
// One frame's breakdown: where its time went, and its counters beside the usual ones.

const TIMED_CALLS = ["shader", "upload", "readback", "gpu-wait", "swap"];

function mean(values) {
  const known = values.filter(value => value !== null);
  return known.length ? known.reduce((a, b) => a + b) / known.length : null;
}

function frameName(report, frame) {
  return `Frame ${frame.frame}`;
}

function showParts(counters, frame) {
  const parts = TIMED_CALLS.map(call => {
    const time = counters.find(counter => counter.name === `${call}-time`)?.value ?? 0;
    return {colour: call, label: call, time};
  });
  const rest = parts.reduce((left, part) => left - part.time, frame.duration);
  const isOutsideCalls = frame.cause && !TIMED_CALLS.includes(frame.cause);

  parts.push({colour: isOutsideCalls ? frame.cause : "other", label: "outside timed calls",
              time: rest});
  const shown = parts.filter(part => part.time > frame.duration / 1000);

  byId("frame-bar").replaceChildren(...shown.map(part => {
    const piece = coloured(element("div", {title: part.label}), part.colour);
    piece.style.flexGrow = part.time;
    return piece;
  }));
  byId("frame-parts").replaceChildren(...shown.map(part =>
    element("li", {}, colourKey(part.colour, `${part.label} ${duration(part.time)}`))));
}

function showCounters(counters) {
  const isUnusual = counter => counter.value > 2 * counter.usual;
  const figure = (heading, key) => ({
    heading, unit: "", value: counter => counter[key],
    show: counter => quantity(counter[key], counter.unit),
  });
  const rows = fillTable(
    byId("frame-counters"),
    [{heading: "Counter", value: counter => counter.name},
     figure("This frame", "value"), figure("Nearby", "usual")],
    counters.sort((a, b) => isUnusual(b) - isUnusual(a)));

  rows.forEach((row, counter) => row.classList.toggle("unusual", isUnusual(counter)));
}

function showFrame(report, frames, frame) {
  const place = frames.indexOf(frame);
  const nearby = frames.slice(Math.max(place - 24, 0), place + 25)
    .filter(other => !other.cause);
  const counters = report.counters.map((counter, index) => ({
    ...counter, value: frame.values[index], usual: mean(nearby.map(other => other.values[index])),
  }));

  byId("frame-title").textContent = `${frameName(report, frame)}: ${duration(frame.duration)}`;
  byId("frame-when").textContent = `at ${duration(frame.time)}`;
  byId("frame-verdict").replaceChildren(
    ...frame.cause ? [colourKey(frame.cause), frame.evidence] : []);
  showParts(counters, frame);
  showCounters(counters);
}
