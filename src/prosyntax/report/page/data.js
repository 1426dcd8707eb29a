// The data that page/data.py stored, and how their numbers are written.

const data = JSON.parse(document.getElementById("data").textContent);

for (const [name, table] of Object.entries(data.tables)) {
  table.name = name;
  table.rows = table.rows.map(([index, reading, origin, cells]) => ({
    index,
    reading: data.readings[reading],
    origin: data.origins[origin],
    cells: Object.fromEntries(table.columns.map((column, at) => [column, cells[at]])),
  }));
}

const rowOf = (table, index) => table.rows.find((row) => row.index === index);
const meaningOf = (row, column) => data.meanings[row.reading[column]];
const isNumber = (cell) => cell !== "" && Number.isFinite(Number(cell));

// As `as_written` in report/cells.py.
const asWritten = (cell) => cell.replace(/^'(?=[-=+@\t\r])/, "");

function rounded(cell, column) {
  const value = Number(cell);
  if (/^\d+$/.test(cell)) return value.toLocaleString("en");
  if (value === 0 && column.startsWith("p_")) return "<1e-300";
  const size = Math.abs(value) || 1;
  const isTiny = size < (column.startsWith("p_") ? 0.0005 : 0.00005);
  return (isTiny ? value.toExponential(1) : value.toFixed(size < 0.0005 ? 4 : 3)).replace(/^-/, "−");
}

// Children that are strings become text, so nothing of a user's is ever read as markup.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}
