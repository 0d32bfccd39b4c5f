// The listing and its search. Text from the input reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);
const data = (name) => JSON.parse(byId(`data-${name}`).textContent);
const page = data("page");

const ROW_HEIGHT = 20;
// Browsers cap an element's height, so a longer listing scrolls in proportion.
const MOST_HEIGHT = 8e6;
const MOST_COLUMNS = 2000;
// A string is matched only so that a name inside it is passed over.
const NAME_OR_STRING = /"(?:[^"\\]|\\.)*"?|%[\w$.-]+(?:#\d+)?/g;

const view = { row: null, value: null, query: "", matches: [], match: 0, iteration: null };
const loopAtRow = new Map(page.loops.map((loop, index) => [loop.row, index]).reverse());

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function clickable(made, action) {
  made.addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
  return made;
}

function rowAt(index) {
  const [text, isDead, values, notes] = page.rows[index];
  return {
    text,
    isDead,
    values,
    notes: notes.map(([subject, fact, value, cause]) => ({ subject, fact, value, cause })),
  };
}

// The pieces of `text` from `start` to `end`, with those that the search matches marked.
function marked(text, start = 0, end = text.length) {
  const pieces = [];
  const lower = view.query ? text.toLowerCase() : "";
  let at = view.query ? lower.indexOf(view.query, start - view.query.length + 1) : -1;
  for (; at >= 0 && at < end; at = lower.indexOf(view.query, start)) {
    const [from, to] = [Math.max(at, start), Math.min(at + view.query.length, end)];
    pieces.push(text.slice(start, from), element("mark", "", text.slice(from, to)));
    start = to;
  }
  return [...pieces, text.slice(start, end)];
}

function drawCode(row, index) {
  const text = row.text.length > MOST_COLUMNS ? `${row.text.slice(0, MOST_COLUMNS)}…` : row.text;
  const named = new Map(row.values.map((value) => [page.values[value][0], value]));
  const code = element("span", "code");
  let done = 0;
  for (const { 0: name, index: start } of text.matchAll(NAME_OR_STRING)) {
    const value = named.get(name) ?? named.get(`${name}#0`);
    if (value === undefined) continue;
    const className = value === view.value ? "value chosen" : "value";
    const token = element("span", className, ...marked(text, start, start + name.length));
    code.append(...marked(text, done, start), clickable(token, () => chooseValue(value, index)));
    done = start + name.length;
  }
  code.append(...marked(text, done));
  return code;
}

function drawNote(note, index) {
  const isOwn = note.value !== null && !note.subject.endsWith(" here");
  const replayed = note.value !== null && view.iteration?.values.has(note.value);
  if (replayed && !isOwn) return "";
  const fact = replayed ? (view.iteration.facts.get(note.value) ?? "unreached") : note.fact;
  const subject = note.value === null ? note.subject : `${note.subject}: `;
  const made = element("span", "note", subject, element("b", "", ...marked(fact)));
  made.title = subject + fact;
  made.classList.toggle("vague", fact === "unknown" || fact === "unreached");
  made.classList.toggle("unreachable", note.value === null && fact.endsWith("unreachable"));
  made.classList.toggle("moved", Boolean(replayed) && view.iteration.moved.has(note.value));
  return clickable(made, () => choose(note, index));
}

function drawRow(index) {
  const row = rowAt(index);
  const mark = element("span", "loop-mark");
  if (loopAtRow.has(index)) {
    mark.append("↻");
    mark.title = "Step through this loop";
    clickable(mark, () => chooseLoop(loopAtRow.get(index)));
  }
  const number = String(index + 1).padStart(String(page.rows.length).length);
  const made = element(
    "div",
    "row",
    element("span", "number", number, mark),
    drawCode(row, index),
    element("span", "notes", ...row.notes.slice(0, 50).map((note) => drawNote(note, index))),
  );
  made.classList.toggle("dead", Boolean(row.isDead));
  made.classList.toggle("current", index === view.row);
  return made;
}

function geometry() {
  const listing = byId("listing");
  const shown = Math.floor(listing.clientHeight / ROW_HEIGHT);
  const lastFirst = Math.max(0, page.rows.length - shown);
  const pixelsPerRow = (listing.scrollHeight - listing.clientHeight) / lastFirst || ROW_HEIGHT;
  const first = Math.min(lastFirst, Math.round(listing.scrollTop / pixelsPerRow));
  return { listing, shown, first, pixelsPerRow };
}

function draw() {
  const { listing, shown, first } = geometry();
  const count = Math.min(shown + 1, page.rows.length - first);
  byId("rows").style.maxHeight = `${listing.clientHeight}px`;
  byId("rows").replaceChildren(...Array.from({ length: count }, (_, at) => drawRow(first + at)));
}

function goTo(row) {
  const { listing, shown, first, pixelsPerRow } = geometry();
  if (row < first || row >= first + shown) listing.scrollTop = (row - shown / 3) * pixelsPerRow;
  view.row = row;
  draw();
}

let searched = null;

function search(query) {
  searched ??= page.rows.map(([text, , , notes]) =>
    [text, ...notes.map(([subject, fact]) => `${subject}: ${fact}`)].join("\n").toLowerCase(),
  );
  view.query = query.toLowerCase();
  view.matches = [];
  if (query) searched.forEach((text, row) => text.includes(view.query) && view.matches.push(row));
  const { first } = geometry();
  view.match = Math.max(0, view.matches.findIndex((row) => row >= first));
  moveMatch(0);
}

function moveMatch(step) {
  const count = view.matches.length;
  view.match = count && (view.match + step + count) % count;
  const summary = count ? `${view.match + 1} of ${count}` : "no match";
  byId("search-count").value = view.query ? summary : "";
  if (count) goTo(view.matches[view.match]);
  else draw();
}

function addOption(select, text, value) {
  const option = element("option", "", text);
  option.value = value;
  select.append(option);
}

document.title = `${page.file} · regionflow`;
byId("file").textContent = page.file;
for (const warning of page.warnings) byId("warnings").append(element("li", "", warning));
for (const [name, row] of page.functions) addOption(byId("functions"), name, row);
byId("functions").addEventListener("change", ({ target }) => target.value && goTo(Number(target.value)));
byId("height").style.height = `${Math.min(page.rows.length * ROW_HEIGHT, MOST_HEIGHT)}px`;
byId("listing").addEventListener("scroll", draw);
new ResizeObserver(draw).observe(byId("listing"));
byId("search").addEventListener("input", ({ target }) => search(target.value));
byId("search").addEventListener("keydown", ({ key, shiftKey }) => {
  if (key === "Enter") moveMatch(shiftKey ? -1 : 1);
});
clickable(byId("search-previous"), () => moveMatch(-1));
clickable(byId("search-next"), () => moveMatch(1));
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").select();
  }
});
draw();
