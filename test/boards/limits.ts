import { complain, countTrial, range, trial } from "../limits/trial.ts";
import { newBoard, set } from "./support.ts";
import { GAUGE, newWidget, uniqueWord } from "./widgets/support.ts";

const note = (n, markdown = "") => ({ id: `w${n}`, type: "rich-text", config: { markdown } });

const boardOf = (tenant, parts) =>
  newBoard(tenant, JSON.stringify({ version: 1, meta: { title: "Large" }, ...parts }));

/** Positions are given, so that the stored text is the text that was sent. */
function boardOfChars(chars) {
  const head =
    "version: 1\nmeta: { title: Large }\nnodes:\n- { id: a, type: table, position: { x: 0, y: 0 }, size: { width: 99, height: 99 }, data: { rows: [";
  const row = `{ ${range(20, (n) => `c${n}: 1`).join(", ")} },`;
  return `${head}${row.repeat((chars - 200) / row.length)}] } }`;
}

const countTo = (count) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT i FROM n`;

async function filterOptions(tenant, count) {
  const board = await boardOf(tenant, {
    filters: [{ id: "f", type: "select", options: { sql: countTo(count) } }],
  });
  const { values, complete } = (await tenant.ok("POST", `${board.path}/data`, {})).options.f;
  complain(!complete && `kept ${values.length}`);
}

/** Each widget has one long cell, and the first takes the remainder. */
async function boardDataBytes(tenant, bytes) {
  const [widgets, envelope] = [24, JSON.stringify({ columns: ["t"], rows: [[""]], complete: true }).length];
  const share = Math.floor(bytes / widgets);
  const nodes = range(widgets, (n) => ({
    id: `w${n}`,
    type: "table",
    data: { sql: `SELECT printf('%.*c', ${share + (n ? 0 : bytes % widgets) - envelope}, 'x') AS t -- ${n}` },
  }));
  const { sources } = await tenant.ok("POST", `${(await boardOf(tenant, { nodes })).path}/data`, {});
  complain(sources.find(({ error }) => error)?.error);
}

async function widgetRows(tenant, count) {
  const sql = countTo(count);
  const board = await boardOf(tenant, { nodes: [{ id: "a", type: "table", data: { sql } }] });
  const { rows, complete } = await board.data("a");
  complain(!complete && `kept ${rows.length}`);
}

async function boardRevisions(tenant, count) {
  const board = await boardOf(tenant, {});
  for (const n of range(count - 1)) await board.edit(n + 1, set("meta.title", `Title ${n}`));
  const { items } = await tenant.ok("GET", `${board.path}/revisions?limit=1000`);
  complain(items.length < count && `kept ${items.length}`);
}

/** Saves and publishes versions one after another, starting a new widget after every `perWidget`. */
const versions = (perWidget) => async (tenant, count) => {
  let widget;
  for (const n of range(count)) {
    if (n % perWidget === 0) widget = await newWidget(tenant);
    else await widget.save({ "widget.tsx": `${GAUGE}// ${n}` });
    await tenant.ok("POST", `${widget.path}/publish`, { version: (n % perWidget) + 1 });
  }
};

export const TRIALS = [
  countTrial("boards", /500 boards/, (tenant) => () => boardOf(tenant, {}), {
    slow: true,
  }),
  trial("boardRevisions", /kept 100$/, boardRevisions, { far: 2, slow: true }),
  trial("boardWidgets", /200 widgets/, (tenant, n) => boardOf(tenant, { nodes: range(n, note) })),
  trial(
    "boardEdges",
    /1,?000 edges/,
    (tenant, n) =>
      boardOf(tenant, {
        nodes: range(2, note),
        edges: range(n, (at) => ({ id: `e${at}`, source: "w0", target: "w1" })),
      }),
    { far: 5, slow: true },
  ),
  trial(
    "a board's filters",
    /20 filters/,
    (tenant, n) => boardOf(tenant, { filters: range(n, (at) => ({ id: `f${at}`, type: "date" })) }),
    { of: 20 },
  ),
  trial("boardChars", /500,?000 characters/, (tenant, n) => newBoard(tenant, boardOfChars(n)), {
    far: 2,
    slow: true,
  }),
  trial("widgetRows", /kept 20000$/, widgetRows, { far: 20 }),
  trial("filterOptions", /kept 500$/, filterOptions, { far: 20 }),
  trial("boardDataBytes", /limit of 24 MB/, boardDataBytes, { far: 2, slow: true }),
  countTrial(
    "customWidgets",
    /100 widgets/,
    (tenant) => () => tenant.ok("POST", "/widgets", { name: uniqueWord(), description: "One more" }),
    { slow: true },
  ),
  trial("widgetFileChars", /50,?000 characters/, async (tenant, n) =>
    (await newWidget(tenant)).save({ "widget.tsx": GAUGE.padEnd(n, ";") }),
  ),
  trial("widgetVersions", /200 versions/, versions(Number.POSITIVE_INFINITY), { slow: true }),
  trial("publishedVersions", /1,?000 versions/, versions(100), { slow: true }),
];
