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

function quantity(value, unit = "") {
  if (value === null)
    return "–";
  const [step, names] = SCALES.get(unit) ?? [1, [unit]];
  let index = 0;
  for (; Math.abs(value) >= step && index + 1 < names.length; index++)
    value /= step;
  const number = (Math.abs(value) >= 100 ? WHOLE : ROUNDED).format(value);
  return value && names[index] ? `${number} ${names[index]}` : number;
}

const duration = ns => quantity(ns, "ns");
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
