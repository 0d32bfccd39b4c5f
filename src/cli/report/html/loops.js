
// Replaying the solver's iterations of one loop.

const MOST_HEAD_VALUES = 4;
const MOST_ITERATIONS_LISTED = 12;
let allSteps = null;
let replay = null;

function isInside(inner, outer) {
  while (inner !== null && inner > outer) inner = page.loops[inner].parent;
  return inner === outer;
}

// An iteration starts whenever the solver comes back to the loop's head.
function iterationsOf(loop) {
  allSteps ??= data("steps");
  const iterations = [];
  const latest = new Map();
  let last = null;
  for (const [value, change, fact, within, atHead] of allSteps) {
    // A value that the trip count bounds has two equations, which often repeat each other.
    if (!isInside(within, loop) || (!change && latest.get(value) === fact)) continue;
    latest.set(value, fact);
    const isHead = Boolean(atHead) && within === loop;
    if (!last || (isHead && (last.hasLeftHead || last.facts.has(value)))) {
      last = { change: "", facts: new Map(), heads: [], hasLeftHead: false };
      iterations.push(last);
    }
    last.facts.set(value, fact);
    if (isHead) last.heads.push(value);
    if (isHead) last.change ||= change;
    last.hasLeftHead ||= !isHead;
  }
  iterations.forEach((each, at) => (each.change ||= at === 0 ? "entered" : "recomputed"));
  return iterations;
}

function chooseLoop(loop) {
  byId("loops").value = loop ?? "";
  byId("stepper").hidden = loop === null;
  view.iteration = null;
  if (loop === null) return draw();
  const iterations = iterationsOf(loop);
  replay = {
    iterations,
    at: 0,
    values: new Set(iterations.flatMap((each) => [...each.facts.keys()])),
    heads: [...new Set(iterations.flatMap((each) => each.heads).reverse())]
      .slice(0, MOST_HEAD_VALUES)
      .sort((left, right) => left - right),
  };
  showIteration(0);
  goTo(page.loops[loop].row);
  byId("stepper").scrollIntoView({ block: "nearest" });
}

function showIteration(at) {
  const { iterations, values, heads } = replay;
  const cells = (tag, texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  const table = [cells("th", ["", "", ...heads.map((value) => page.values[value][0])])];
  const facts = new Map();
  const first = Math.max(0, at - MOST_ITERATIONS_LISTED / 2);
  iterations.slice(0, first + MOST_ITERATIONS_LISTED).forEach((iteration, index) => {
    for (const [value, fact] of iteration.facts) facts.set(value, fact);
    if (index === at) view.iteration = { values, facts: new Map(facts), moved: iteration.facts };
    if (index < first) return;
    const texts = heads.map((value) => facts.get(value) ?? "unreached");
    const row = cells("td", [index + 1, iteration.change, ...texts]);
    row.classList.toggle("current", index === at);
    table.push(clickable(row, () => showIteration(index)));
  });
  replay.at = at;
  byId("iterations").replaceChildren(...table);
  byId("step-back").disabled = at === 0;
  byId("step-on").disabled = at >= iterations.length - 1;
  byId("step-name").value = iterations.length
    ? `iteration ${at + 1} of ${iterations.length}: ${iterations[at].change}`
    : "no value in this loop ever changed";
  draw();
}

page.loops.forEach((loop, index) => loop.row !== null && addOption(byId("loops"), loop.name, index));
byId("loop-section").hidden = byId("loops").options.length === 1;
byId("loops").addEventListener("change", ({ target }) => {
  chooseLoop(target.value ? Number(target.value) : null);
});
clickable(byId("step-back"), () => showIteration(replay.at - 1));
clickable(byId("step-on"), () => showIteration(replay.at + 1));
