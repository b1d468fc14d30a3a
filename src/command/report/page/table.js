// SPDX-License-Identifier: MIT
// A table that sorts by the column whose heading is clicked.

// A column has a `heading`, a `value` to sort by, and either a `unit` or perhaps its own `show`.
// Returns a map from each item to its row.
function fillTable(table, columns, items, onChoose) {
  const classOf = column => column.unit === undefined ? "" : "number";
  const rows = new Map(items.map(item => [item, makeRow(item)]));
  const headings = columns.map(makeHeading);
  const body = element("tbody", {}, ...rows.values());

  function makeCell(column, item) {
    const value = column.value(item);
    const content = column.show?.(item) ?? (classOf(column) ? quantity(value, column.unit) : value);
    return element("td", {className: classOf(column)}, content);
  }

  function makeRow(item) {
    const row = element("tr", {}, ...columns.map(column => makeCell(column, item)));
    if (onChoose) {
      row.tabIndex = 0;
      row.onclick = () => onChoose(item);
      row.onkeydown = event => {
        if (event.key === "Enter")
          onChoose(item);
      };
    }
    return row;
  }

  function makeHeading(column) {
    const button = element("button", {onclick: () => sortBy(column, heading)}, column.heading);
    const heading = element("th", {className: classOf(column), scope: "col"}, button);
    return heading;
  }

  function sortBy(column, heading) {
    const before = heading.getAttribute("aria-sort");
    const isDescending = before ? before === "ascending" : column.unit !== undefined;
    const compare = (a, b) => typeof a === "string" ? a.localeCompare(b) : a - b;
    const sorted = [...items].sort((left, right) => {
      const [a, b] = [column.value(left), column.value(right)];
      return (a === null) - (b === null) || (isDescending ? compare(b, a) : compare(a, b));
    });

    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    body.append(...sorted.map(item => rows.get(item)));
  }

  table.replaceChildren(element("thead", {}, element("tr", {}, ...headings)), body);
  table.hidden = !items.length;
  return rows;
}
