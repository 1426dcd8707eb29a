// A browser prints nothing of what is folded away, so tables and examples are opened for as long as it prints.

let openedToPrint = [];

addEventListener("beforeprint", () => {
  const tables = document.getElementById("print-closed").checked ? tableSections : [];
  openedToPrint = [...tables, ...document.querySelectorAll("#examples details")].filter((details) => !details.open);
  for (const details of openedToPrint) details.open = true;
  tables.forEach(drawTable);
});

addEventListener("afterprint", () => {
  for (const details of openedToPrint) details.open = false;
});
