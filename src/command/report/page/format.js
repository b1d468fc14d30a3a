// SPDX-License-Identifier: MIT
// Numbers and elements. Names from the program only ever become text nodes.

const BINARY = ["B", "KiB", "MiB", "GiB"];
const SCALES = new Map([
  ["ns", [1000, ["ns", "µs", "ms", "s"]]],
  ["us", [1000, ["µs", "ms", "s"]]],
  ["Hz", [1000, ["Hz", "kHz", "MHz", "GHz"]]],
  ["bytes", [1024, BINARY]],
  ["bytes/s", [1024, BINARY.map(name => `${name}/s`)]],
]);
const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const ROUNDED = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});

const isMissing = value => value === null || value === undefined || Number.isNaN(value);

function quantity(value, unit = "") {
  if (isMissing(value)) return "–";
  const [step, names] = SCALES.get(unit) ?? [1, [unit]];
  let index = 0;
  for (; Math.abs(value) >= step && index + 1 < names.length; index++) value /= step;
  const number = (Math.abs(value) >= 100 ? WHOLE : ROUNDED).format(value);
  return value && names[index] ? `${number} ${names[index]}` : number;
}

const duration = ns => quantity(ns, "ns");
const percent = share => (isMissing(share) ? "–" : `${quantity(100 * share)}%`);
const plural = (count, noun) => `${quantity(count)} ${noun}${count === 1 ? "" : "s"}`;
const byId = id => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// `name` is a cause, or another colour of the style sheet.
function coloured(node, name) {
  node.style.setProperty("--colour", `var(--${name})`);
  return node;
}

const colourKey = (name, text = name) => coloured(element("span", {className: "key"}, text), name);

function addTile(name, figure, note) {
  byId("tiles").append(
    element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {className: "figure"}, figure),
      element("dd", {className: "note"}, note),
    ),
  );
}

// A card with a heading, and a place for a table.
function addSection(id, title, note = "", parent = byId("rankings")) {
  return parent.appendChild(
    element(
      "section",
      {id},
      element(
        "div",
        {className: "bar"},
        element("h2", {}, title),
        element("span", {className: "note"}, note),
      ),
      element("div", {className: "table"}),
    ),
  );
}

// A moment, as --from takes it.
const clockTime = ns => `${Number((ns / 1e9).toFixed(3))}s`;
