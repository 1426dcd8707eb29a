// The panel that explains a number: in words first, with files and hashes folded away.

const panel = document.getElementById("panel");

// As `filled` in provenance/meanings.py.
function filled(text, table, row) {
  return text.replace(/\{(\w+)(?::(\w+))?\}/g, (placeholder, column, kind = column) => {
    const cell = row.cells[column] ?? placeholder;
    if (Object.hasOwn(data.names[kind] ?? {}, cell)) return data.names[kind][cell];
    return table.values.includes(column) && isNumber(cell) ? rounded(cell, column) : asWritten(cell);
  });
}

function foldTable(folds) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, { class: "value" }, text)));
  const lines = folds.map(([fold, n, nats]) => line("td", [`${fold}`, rounded(`${n}`, "n"), rounded(nats.toFixed(9), "nats")]));
  return [
    element("h3", {}, "In each fold of the cross-validation"),
    element("table", {}, element("thead", {}, line("th", ["Fold", "Sentences", "Nats"])), element("tbody", {}, ...lines)),
  ];
}

function stageList(files) {
  const stages = [...new Set(files.flatMap((file) => file.stages))].map((number) => data.stages[number]);
  const words = new Map(data.scripts);
  const scripts = new Set([...words.keys(), ...stages.map((stage) => stage.script)]);
  const items = [...scripts].flatMap((script) => {
    const records = stages.filter((stage) => stage.script === script);
    if (!records.length) return [];
    const text = records.map((stage) => [script, ...stage.lines.map((line) => data.lines[line])].join("\n")).join("\n\n");
    const details = element("details", {}, element("summary", {}, words.get(script) ?? script), element("pre", {}, text));
    return [element("li", {}, details)];
  });
  return [
    element("h3", {}, "How the data got here"),
    element("p", { class: "aside" }, "Open a step for its files, hashes, settings and versions."),
    element("ol", {}, ...items),
  ];
}

const forShell = (word) => (/^[\w@+=.,:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function cellDetails(table, row, column, files) {
  const filters = table.keys.filter((key) => row.cells[key]).map((key) => forShell(`${key}=${row.cells[key]}`));
  const lines = [
    column in row.cells && `${column} = ${row.cells[column]}`,
    table.file && `in ${table.file}`,
    ...files.map((file) => `from ${file.name}`),
    table.file && `\nprosyntax explain ${table.name} ${filters.join(" ")}`,
  ];
  const summary = element("summary", {}, table.file ? "The exact value, its files, and the command that shows every job" : "Its files");
  return element("details", {}, summary, element("pre", {}, lines.filter(Boolean).join("\n")));
}

function cautions(row, meaning) {
  if (meaning.rests_on === "citation") return [];
  const notes = [row.cells.synthetic === "True" && "The data are synthetic.", row.cells.note && `Note: ${row.cells.note}.`];
  return notes.filter(Boolean).map((note) => element("p", { class: "caveat" }, note));
}

// A cell of `published` that copies another table's is explained as that one.
function original(table, row, column) {
  if (table.name !== "published" || column !== "this_run" || !(row.index in data.copies)) return [table, row, column];
  const source = data.tables[row.cells.table];
  return [source, rowOf(source, data.copies[row.index]), row.cells.column];
}

// A number names its column, and it or an element around it names its table and row.
function explain(number) {
  const { dataset, textContent } = number;
  const clicked = data.tables[number.closest("[data-table]").dataset.table];
  const index = Number(number.closest("[data-row]").dataset.row);
  const [table, row, column] = original(clicked, rowOf(clicked, index), dataset.column);
  const meaning = meaningOf(row, column);
  const files = row.origin[meaning.rests_on].map((file) => data.files[file]);
  const value = column in row.cells ? rounded(row.cells[column], column) : textContent;
  const paragraph = (text) => text && element("p", {}, filled(text, table, row));
  const parts = [
    dataset.derived && element("p", {}, `${dataset.derived} The table's number is ${value}.`),
    paragraph(meaning.says),
    ...cautions(row, meaning),
    paragraph(meaning.how),
    meaning.formula && element("p", {}, "Formula: ", element("code", {}, filled(meaning.formula, table, row))),
    ...(meaning.by_fold ? foldTable(row.origin.folds) : []),
    ...(files.length ? stageList(files) : []),
    element("h3", {}, "To check it"),
    cellDetails(table, row, column, files),
  ];
  document.getElementById("panel-title").textContent = dataset.derived ? textContent : `${meaning.label}: ${value}`;
  document.getElementById("panel-body").replaceChildren(...parts.filter(Boolean));
  panel.showModal();
  panel.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  // The header and the body fill the dialog, so only a click on the backdrop has it as its target.
  if (target === panel) panel.close();
  if (target.matches(".number")) explain(target);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".number[role=button]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  explain(event.target);
});
