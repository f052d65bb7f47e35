import { call, script } from "../support/scripted-model.ts";
import { resultsOf } from "../support/tenant.ts";

export const BY_PLATFORM = "SELECT platform, count(*) AS n FROM netops.devices GROUP BY 1";

export const YAML = `# Kept by the network team
version: 1
meta: { title: Lab }
nodes:
  # The main chart
  - id: chart
    type: bar-chart
    title: Devices # shown above it
    data: { sql: "${BY_PLATFORM}" }
    config: { x: platform, y: n }
  - id: note
    type: rich-text
    config: { markdown: Hello }
edges:
  - { id: e1, source: note, target: chart }
`;

export const set = (path, value) => ({ path, action: "set", value });

export const titleOf = (id) => `nodes[?id='${id}'].title`;

/** Makes a board, and gives calls on it as `caller` or as someone else. */
export async function newBoard(caller, yaml = YAML) {
  const { id } = await caller.ok("POST", "/boards", { yaml });
  const path = `/boards/${id}`;
  const as = (who) => ({
    id,
    path,
    as,
    get: () => who.ok("GET", path),
    edit: (revision, ...edits) => who.request("POST", `${path}/edits`, { revision, edits }),
    add: (widget) => who.request("POST", `${path}/widgets`, widget),
    async data(widget, filters) {
      const { widgets, sources } = await who.ok("POST", `${path}/data`, { filters });
      return sources[widgets[widget]];
    },
    /** Has viz make these calls, one to a step, and gives their results. */
    async viz(calls, configurable = {}) {
      const steps = calls.map((step) => (Array.isArray(step) ? call(...step) : step));
      const config = { configurable: { board_id: id, ...configurable } };
      return resultsOf(await who.turn(script(...steps, "Done"), { agent: "viz", config }));
    },
  });
  return as(caller);
}

export const overlaps = (nodes) =>
  nodes.some((a, at) =>
    nodes
      .slice(0, at)
      .some(
        (b) =>
          a.position.x < b.position.x + b.size.width &&
          b.position.x < a.position.x + a.size.width &&
          a.position.y < b.position.y + b.size.height &&
          b.position.y < a.position.y + a.size.height,
      ),
  );
