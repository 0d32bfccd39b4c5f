
// The explanation of a chosen fact, and the uses of its value.

const OPEN_CAUSES = 10;
const MOST_LISTED = 100;
const causeParts = [];
const losses = data("losses");

function causeAt(index) {
  const part = Math.floor(index / page.causesInAPart);
  causeParts[part] ??= data(`causes-${part}`);
  const [text, row, because, loss] = causeParts[part][index % page.causesInAPart];
  return { text, row, because, loss };
}

function jump(row, text = `${row + 1}: ${page.rows[row][0].trim().slice(0, 200)}`) {
  return clickable(element("a", "jump", text), () => goTo(row));
}

function sentence(cause) {
  return cause.row === null ? [cause.text] : [cause.text, jump(cause.row)];
}

// Causes form cycles, so a branch leaves out those above it and grows only when it is opened.
function causeTree(index, above) {
  const cause = causeAt(index);
  const path = [...above, index];
  const behind = [...new Set(cause.because)].filter((each) => !path.includes(each));
  const tree = element("details", "cause", element("summary", "", ...sentence(cause)));
  tree.classList.toggle("leaf", behind.length === 0);
  let branches = null;
  const grow = () => {
    if (branches) return branches;
    branches = behind.slice(0, MOST_LISTED).map((each) => causeTree(each, path));
    tree.append(...branches.map((branch) => branch.tree), more(behind.length));
    return branches;
  };
  tree.addEventListener("toggle", grow);
  return { tree, grow };
}

function more(count) {
  return count > MOST_LISTED ? element("p", "hint", ` and ${count - MOST_LISTED} more`) : "";
}

function explanation(index) {
  const root = causeTree(index, []);
  const pending = [root];
  for (let at = 0; at < pending.length && pending.length < OPEN_CAUSES; at++) {
    pending.push(...pending[at].grow());
    pending[at].tree.open = true;
  }
  const { loss } = causeAt(index);
  if (!loss) return [root.tree];
  const [summary, advice] = losses[loss[0]];
  const lead = element(
    "div",
    "loss",
    element("p", "", element("b", "", `Precision was first lost to ${summary}.`)),
    element("p", "", ...sentence(causeAt(loss[1]))),
    element("p", "hint", `What would help: ${advice}.`),
  );
  return [lead, root.tree];
}

function uses(value) {
  const [name, definition] = page.values[value];
  const rows = [];
  page.rows.forEach(([, , values], row) => {
    if (row !== definition && values.includes(value)) rows.push(row);
  });
  const made = element("p", "hint", rows.length ? `${name} is used on` : `${name} has no uses`);
  made.id = "uses";
  for (const row of rows.slice(0, MOST_LISTED)) made.append(jump(row, row + 1), " ");
  made.append(more(rows.length));
  return made;
}

function choose({ subject, fact, value, cause }, row) {
  view.value = value;
  view.row = row;
  const plain = element("p", "", value === null ? subject + fact : `${subject}: ${fact}`);
  const parts = cause === null ? [plain] : explanation(cause);
  byId("why").replaceChildren(value === null ? "" : uses(value), ...parts);
  draw();
}

// A use has a note of its own where a branch has tightened the fact. Otherwise the definition's holds.
function chooseValue(value, row) {
  const [name, definition] = page.values[value];
  const notes = [row, definition ?? row].flatMap((each) => rowAt(each).notes);
  const dead = notes.find((note) => note.fact === "unreachable");
  const own = notes.find((note) => note.value === value);
  const note = dead ?? own ?? { subject: name, fact: "nothing is known", cause: null };
  choose({ ...note, value }, row);
}
