// SPDX-License-Identifier: MIT
// A table that sorts by the column whose heading is clicked, and can be filtered.

// Rows are made as they are scrolled to, so that a long table is as quick as a short one.
const ROWS_AT_ONCE = 60;
const MIN_ROWS_FOR_FILTER = 10;

// Puts "pass 9" before "pass 10", and is several times quicker than Intl.Collator.
const sortKey = value =>
  typeof value === "string"
    ? value.toLowerCase().replace(/\d+/g, digits => digits.padStart(12, "0"))
    : value;

class Table {
  // A column has a `heading`, a `value` to sort by, and either a `unit` or perhaps its own `show`.
  // The table goes into `section`, and its filter into the bar there.
  constructor(section, columns, items, {onChoose, classOf} = {}) {
    Object.assign(this, {columns, items, onChoose, classOf, query: "", rows: new Map()});
    this.headings = columns.map(column => this.makeHeading(column));
    this.body = element("tbody");
    this.scroller = element(
      "div",
      {className: "scroll", hidden: !items.length},
      element("table", {}, element("thead", {}, element("tr", {}, ...this.headings)), this.body),
    );
    this.scroller.onscroll = () => {
      if (this.scroller.scrollTop + 2 * this.scroller.clientHeight > this.scroller.scrollHeight)
        this.showMore();
    };

    const bar = section.querySelector(".bar");
    if (bar && items.length >= MIN_ROWS_FOR_FILTER) bar.append(this.makeFilter());
    section.querySelector(".table").replaceChildren(this.scroller);
    this.refill();
  }

  makeFilter() {
    const input = element("input", {type: "search", placeholder: "Filter", ariaLabel: "Filter"});
    const count = element("output", {className: "note"});
    input.oninput = () => {
      this.query = input.value.trim().toLowerCase();
      this.refill();
      count.value =
        this.query && `${quantity(this.matches.length)} of ${quantity(this.items.length)}`;
    };
    return element("span", {className: "filter"}, count, input);
  }

  makeHeading(column) {
    const button = element("button", {onclick: () => this.sortBy(column, heading)}, column.heading);
    const heading = element(
      "th",
      {className: "unit" in column ? "number" : "", scope: "col"},
      button,
    );
    return heading;
  }

  makeRow(item) {
    const row = element(
      "tr",
      {className: this.classOf?.(item) ?? ""},
      ...this.columns.map(column => {
        const value = column.value(item);
        const content =
          column.show?.(item) ?? ("unit" in column ? quantity(value, column.unit) : value);
        return element(
          "td",
          {className: "unit" in column ? "number" : column.show ? "" : "text"},
          content,
        );
      }),
    );

    row.classList.toggle("chosen", item === this.chosen);
    if (this.onChoose) {
      row.tabIndex = 0;
      row.onclick = () => this.onChoose(item);
      row.onkeydown = event => {
        if (event.key === "Enter") this.onChoose(item);
      };
    }
    this.rows.set(item, row);
    return row;
  }

  showMore() {
    const next = this.matches.slice(this.rows.size, this.rows.size + ROWS_AT_ONCE);
    this.body.append(...next.map(item => this.makeRow(item)));
  }

  refill() {
    const texts = this.columns.filter(column => !("unit" in column));
    this.matches = !this.query
      ? this.items
      : this.items.filter(item =>
          texts.some(column => column.value(item)?.toLowerCase?.().includes(this.query)),
        );
    this.rows.clear();
    this.body.replaceChildren();
    this.showMore();
    this.scroller.scrollTop = 0;
  }

  sortBy(column, heading) {
    const before = heading.getAttribute("aria-sort");
    const sign = (before ? before === "ascending" : "unit" in column) ? -1 : 1;

    this.items = this.items
      .map(item => [sortKey(column.value(item)), item])
      .sort(([a], [b]) => isMissing(a) - isMissing(b) || sign * ((a > b) - (a < b)))
      .map(([, item]) => item);
    this.headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
    this.refill();
  }

  choose(item) {
    this.chosen = item;
    this.rows.forEach((row, its) => row.classList.toggle("chosen", its === item));
  }
}
