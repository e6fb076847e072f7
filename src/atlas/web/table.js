// Sorts and filters each table of the atlas, and links the cells of its map. Without it the tables still show whole.

/** A browser lays out this many rows with no delay. */
const ROWS_PER_STEP = 500;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * Numbers go by their value, also within text, and empty cells come last in both directions.
 * @param {string} one
 * @param {string} other
 * @param {number} direction
 */
function compare(one, other, direction) {
  if (one === "" || other === "") return Number(one === "") - Number(other === "");
  const difference = Number(one) - Number(other);
  return direction * (Number.isNaN(difference) ? collator.compare(one, other) : difference);
}

/**
 * @typedef {object} Row
 * @property {HTMLTableRowElement} element
 * @property {string[]} cells
 * @property {string} text in which words are looked for
 */

/**
 * The column same_as comes last. It speaks of another game, so only a word that names it looks there.
 * @param {HTMLTableRowElement} element
 * @returns {Row}
 */
function readRow(element) {
  const cells = [...element.cells].map((cell) => cell.textContent ?? "");
  return { element, cells, text: cells.slice(0, -1).join(" ").toLowerCase() };
}

/**
 * @param {Row} row
 * @param {string} word
 * @param {string[]} names of the columns
 */
function hasWord(row, word, names) {
  const [name, ...value] = word.split("=");
  const column = value.length > 0 ? names.indexOf(name) : -1;
  if (column < 0) return row.text.includes(word.toLowerCase());
  return row.cells[column].replace(" (checked)", "") === value.join("=");
}

/**
 * Lays a link over the cell of each row.
 * @param {HTMLElement} section
 * @param {Row[]} rows
 */
function linkMap(section, rows) {
  const overlay = section.querySelector(".map svg");
  const pointed = section.querySelector(".pointed");
  if (!overlay || !pointed) return;
  /** @param {string} tag */
  const shape = (tag) => document.createElementNS(overlay.namespaceURI, tag);
  for (const { element } of rows) {
    const area = element.dataset.area?.split(" ");
    const game = element.querySelector("a");
    if (!area || !game) continue;
    const name = `${game.textContent}: ${element.querySelector(".kind")?.textContent}`;
    const rectangle = shape("rect");
    ["x", "y", "width", "height"].forEach((side, place) => rectangle.setAttribute(side, area[place]));
    rectangle.appendChild(shape("title")).textContent = name;
    const link = overlay.appendChild(shape("a"));
    link.setAttribute("href", game.getAttribute("href") ?? "");
    // The keyboard has the table's links.
    link.setAttribute("tabindex", "-1");
    link.addEventListener("pointerenter", () => (pointed.textContent = name));
    link.append(rectangle);
  }
}

/**
 * @param {string} name
 * @param {string[]} values
 */
function parameterMenu(name, values) {
  const menu = document.createElement("select");
  // A parameter may have the name of another field.
  menu.name = `.${name}`;
  menu.add(new Option("any", ""));
  for (const value of [...new Set(values)].sort((one, other) => compare(one, other, 1))) {
    menu.add(new Option(value || "(none)", value || "(none)"));
  }
  const label = document.createElement("label");
  label.append(`${name} `, menu);
  return label;
}

/**
 * Puts a family's choices into the address, so that Back and links keep them.
 * @param {string} prefix
 * @param {{ name: string, value: string }[]} choices
 */
function remember(prefix, choices) {
  const address = new URL(location.href);
  for (const { name, value } of choices) {
    if (value) address.searchParams.set(prefix + name, value);
    else address.searchParams.delete(prefix + name);
  }
  history.replaceState(null, "", address);
}

/** @param {HTMLElement} section */
function enliven(section) {
  const form = section.querySelector("form");
  const body = section.querySelector("tbody");
  const output = section.querySelector("output");
  const more = section.querySelector("button.more");
  if (!form || !body || !output || !(more instanceof HTMLElement)) return;
  const heads = [...section.querySelectorAll("th")];
  const names = heads.map((head) => head.textContent ?? "");
  const rows = [...body.rows].map(readRow);
  linkMap(section, rows);
  const parameters = names.slice(0, Number(section.dataset.parameters));
  output.before(...parameters.map((name, column) => parameterMenu(name, rows.map((row) => row.cells[column]))));

  const prefix = `${section.dataset.number}.`;
  const stored = new URLSearchParams(location.search);
  const fields = [...form.elements].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement);
  for (const field of fields) field.value = stored.get(prefix + field.name) ?? "";
  /** The name of the column to sort by, after a minus if it falls. */
  let order = stored.get(`${prefix}order`) ?? "";
  let limit = ROWS_PER_STEP;

  /** @param {Row} row */
  const matches = (row) =>
    fields.every(({ name, value }) => {
      if (name === "text") return value.split(/\s+/).every((word) => hasWord(row, word, names));
      return value === "" || value === (row.cells[names.indexOf(name.replace(/^\./, ""))] || "(none)");
    });
  const show = () => {
    const column = names.indexOf(order.replace(/^-/, ""));
    const direction = order.startsWith("-") ? -1 : 1;
    for (const head of heads) head.ariaSort = null;
    const matching = rows.filter(matches);
    if (column >= 0) {
      heads[column].ariaSort = direction === 1 ? "ascending" : "descending";
      matching.sort((one, other) => compare(one.cells[column], other.cells[column], direction));
    }
    body.replaceChildren(...matching.slice(0, limit).map((row) => row.element));
    more.hidden = matching.length <= limit;
    output.value = `${matching.length} of ${rows.length} match` + (more.hidden ? "" : `; the first ${limit} are shown`);
  };
  const change = () => {
    remember(prefix, [...fields, { name: "order", value: order }]);
    show();
  };

  for (const [column, head] of heads.entries()) {
    head.addEventListener("click", () => {
      order = order === names[column] ? `-${order}` : names[column];
      change();
    });
  }
  more.addEventListener("click", () => {
    limit += ROWS_PER_STEP;
    show();
  });
  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  show();
}

document.querySelectorAll("section").forEach(enliven);

// A game's page hands the choices back with its link to the atlas.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a[href^='games/']") : null;
  link?.setAttribute("href", link.getAttribute("href")?.split("?")[0] + location.search);
});
