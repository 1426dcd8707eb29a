// Saving a table or the methods as a file.

function save(name, text, type) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

// The cells come with a ' before any text that a spreadsheet would run. The mark at the start tells it of UTF-8.
function saveRows(table, rows) {
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [table.columns, ...rows.map((row) => table.columns.map((column) => row.cells[column]))];
  save(`${table.name}.csv`, `\uFEFF${lines.map((cells) => `${cells.map(quoted).join(",")}\n`).join("")}`, "text/csv");
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => save(button.dataset.save, button.nextElementSibling.textContent, "text/plain"));
}
