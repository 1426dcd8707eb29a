// The tables, which can be filtered, sorted and saved. Each is drawn when it is first opened.

const MOST_CHOICES = 40;
const inOrder = new Intl.Collator("en", { numeric: true });
const distinct = (rows, column) => [...new Set(rows.map((row) => row.cells[column]))];
const spaced = (column) => column[0].toUpperCase() + column.slice(1).replaceAll("_", " ");

// Empty cells come last, whichever way the others run.
function comparison(column, direction) {
  return ({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
    if (a === "" || b === "") return (a === "") - (b === "");
    return direction * (isNumber(a) && isNumber(b) ? a - b : inOrder.compare(a, b));
  };
}

class TableView {
  constructor(details) {
    const table = (this.table = data.tables[details.dataset.name]);
    // A key that is the same in every row is said once, above the table.
    const filledKeys = table.keys.filter((key) => distinct(table.rows, key).some(Boolean));
    const shared = filledKeys.filter((key) => table.rows.length > 1 && distinct(table.rows, key).length === 1);
    this.keys = filledKeys.filter((key) => !shared.includes(key));
    this.values = table.values.filter((column) => distinct(table.rows, column).some(Boolean));
    this.notes = distinct(table.rows, "note").filter(Boolean);
    this.choices = new Map();
    this.search = element("input", { type: "search", class: "control", placeholder: "Filter rows", "aria-label": "Filter rows" });
    this.search.addEventListener("input", () => this.update());
    this.status = element("span", { role: "status" });
    this.body = element("tbody", {});
    this.sorting = null;

    const saver = element("button", { class: "control" }, "Save as CSV");
    saver.addEventListener("click", () => saveRows(table, this.shownRows()));
    const throughout = shared.map((key) => `${key} ${asWritten(table.rows[0].cells[key])}`).join(", ");
    const isSynthetic = table.rows.some((row) => row.cells.synthetic === "True");
    details.append(
      element("div", { class: "controls" }, this.search, ...this.keys.map((key) => this.chooser(key)), saver),
      element("p", { class: "aside" }, this.status, throughout && ` All have ${throughout}.`, isSynthetic && " It has synthetic data."),
      ...this.notes.map((note, at) => element("p", { class: "aside" }, `(${at + 1}) ${note}.`)),
      element("div", { class: "scroller" }, element("table", {}, this.head(), this.body)),
    );
    this.update();
  }

  label(column) {
    return this.values.includes(column) ? meaningOf(this.table.rows[0], column).label : spaced(column);
  }

  chooser(key) {
    const options = distinct(this.table.rows, key).filter(Boolean);
    if (options.length < 2 || options.length > MOST_CHOICES) return null;
    const all = element("option", { value: "" }, `${spaced(key)}: all`);
    const select = element("select", { class: "control", "aria-label": spaced(key) }, all);
    select.append(...options.map((value) => element("option", { value }, asWritten(value))));
    select.addEventListener("change", () => this.update());
    this.choices.set(key, select);
    return select;
  }

  head() {
    const cells = [...this.keys, ...this.values, ...(this.notes.length ? ["note"] : [])].map((column) => {
      const button = element("button", { title: `Sort by ${column}` }, this.label(column));
      const cell = element("th", { scope: "col", class: this.keys.includes(column) ? "key" : "value" }, button);
      button.addEventListener("click", () => {
        const descends = cell.getAttribute("aria-sort") === "ascending";
        for (const other of cells) other.removeAttribute("aria-sort");
        cell.setAttribute("aria-sort", descends ? "descending" : "ascending");
        this.sorting = comparison(column, descends ? -1 : 1);
        this.update();
      });
      return cell;
    });
    return element("thead", {}, element("tr", {}, ...cells));
  }

  valueCell(row, column) {
    const cell = row.cells[column];
    const place = { "data-table": this.table.name, "data-row": row.index, "data-column": column };
    const content = isNumber(cell) ? element("button", { class: "number", ...place }, rounded(cell, column)) : cell;
    return element("td", { "data-label": this.label(column) }, content);
  }

  line(row) {
    const { note, converged } = row.cells;
    return element(
      "tr",
      converged === "False" ? { class: "unconverged" } : {},
      ...this.keys.map((key) => element("th", { scope: "row", "data-label": key.replaceAll("_", " ") }, asWritten(row.cells[key]))),
      ...this.values.map((column) => this.valueCell(row, column)),
      this.notes.length && element("td", { "data-label": "Note", title: note }, note && `(${this.notes.indexOf(note) + 1})`),
    );
  }

  shownRows() {
    const terms = this.search.value.toLowerCase().split(/\s+/);
    const rows = this.table.rows.filter(({ cells }) => {
      const text = Object.values(cells).filter((cell, at) => this.isSearched(this.table.columns[at], cell)).join(" ").toLowerCase();
      const isChosen = [...this.choices].every(([key, { value }]) => !value || cells[key] === value);
      return isChosen && terms.every((term) => text.includes(term));
    });
    return this.sorting ? rows.sort(this.sorting) : rows;
  }

  isSearched(column, cell) {
    return this.table.keys.includes(column) || column === "note" || (this.values.includes(column) && !isNumber(cell));
  }

  update() {
    const { table } = this;
    const rows = this.shownRows();
    const counted = (number) => number.toLocaleString("en");
    const filters = [this.search, ...this.choices.values()].map(({ value }) => value.trim()).filter(Boolean);
    this.status.textContent = [
      filters.length ? `${counted(rows.length)} of ${counted(table.rows.length)} rows, filtered by ${filters.join(", ")}.` : `${counted(rows.length)} ${rows.length === 1 ? "row" : "rows"}.`,
      table.rows.length < table.total && `To stay small, this page holds only these of the ${counted(table.total)} rows in ${table.file}.`,
    ].filter(Boolean).join(" ");
    this.body.replaceChildren(...rows.map((row) => (row.line ??= this.line(row))));
  }
}

const tableSections = [...document.querySelectorAll("details.table")];
const views = new Map();

function drawTable(details) {
  if (details.open && !views.has(details)) views.set(details, new TableView(details));
}

for (const details of tableSections) {
  drawTable(details);
  details.addEventListener("toggle", () => drawTable(details));
}
