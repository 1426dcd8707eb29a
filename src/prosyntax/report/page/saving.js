// Saving a table or the methods as a file.

function save(name, text, type) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

const USERS_NAMES = ["corpus", "planned", "group", "first", "second"];

// Cells come with a ' before any text that a spreadsheet would run. A name such as 007 or 1-2, which it would
// take for a number or a date, gets one here.
function keptAsText(cell, column) {
  const isConverted = /^[-.,($£€]*\d|^(true|false)$/i.test(cell);
  return isConverted && USERS_NAMES.includes(column) ? `'${cell}` : cell;
}

// The mark at the file's start tells a spreadsheet that it is in UTF-8.
function saveRows(table, rows) {
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [table.columns, ...rows.map((row) => table.columns.map((column) => keptAsText(row.cells[column], column)))];
  save(`${table.name}.csv`, `\uFEFF${lines.map((cells) => `${cells.map(quoted).join(",")}\n`).join("")}`, "text/csv");
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => save(button.dataset.save, button.nextElementSibling.textContent, "text/plain"));
}
