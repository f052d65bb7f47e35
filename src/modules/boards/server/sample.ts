import { eq } from "drizzle-orm";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { sampleEvent } from "../../../core/platform/workspace.ts";
import { BoardDocument } from "../contract/boards.ts";
import { createBoard } from "./edit.ts";
import { boards } from "./postgres-schema.ts";

const SAMPLE = "lab";

const IN_REGION = "FROM sample.sales WHERE :region IS NULL OR region = :region";

const YAML = `# Made-up data from the sample lab. Drag a widget, edit this text, or ask the viz agent.
version: 1
meta:
  title: Sample lab
  time_range: 24h
filters:
  - { id: region, type: select, label: Region, options: [East, North, South, West] }
nodes:
  - id: revenue
    type: stat
    title: Revenue in December
    position: { x: 0, y: 284 }
    size: { width: 240, height: 148 }
    data:
      sql: SELECT sum(revenue) FILTER (WHERE month = '2026-12') AS revenue, sum(revenue) FILTER (WHERE month = '2026-11') AS november ${IN_REGION}
    config: { value: revenue, previous: november, unit: $ }
  - id: devices
    type: stat
    title: Devices
    position: { x: 0, y: 456 }
    size: { width: 240, height: 148 }
    data: { sql: SELECT count(*) AS devices FROM netops.devices }
    config: { value: devices, caption: In two sites }
  - id: by-month
    type: area-chart
    title: Revenue by month
    position: { x: 264, y: 284 }
    size: { width: 720, height: 320 }
    data:
      sql: SELECT month, product, sum(revenue) AS revenue ${IN_REGION} GROUP BY 1, 2
    config: { x: month, y: revenue, series: product, stacked: true, unit: $ }
  - id: by-platform
    type: bar-chart
    title: Devices by software version
    position: { x: 0, y: 628 }
    size: { width: 480, height: 320 }
    data:
      sql: SELECT os_version, role, count(*) AS devices FROM netops.devices GROUP BY 1, 2
    config: { x: os_version, y: devices, series: role, stacked: true }
  - id: topology
    type: network-graph
    title: Topology
    position: { x: 504, y: 628 }
    size: { width: 480, height: 320 }
    data:
      sql: SELECT local_device, local_interface, remote_device, remote_interface, state FROM netops.topology_links
    config:
      source: local_device
      source_port: local_interface
      target: remote_device
      target_port: remote_interface
      state: state
  - id: traffic
    type: line-chart
    title: Traffic by site
    position: { x: 0, y: 0 }
    size: { width: 984, height: 260 }
    data:
      service: sample-inventory
      path: /traffic
      params: { start: "{{time_from}}", end: "{{time_to}}", step: "{{time_step}}" }
    config:
      x: time
      y: bps
      series: site
      unit: bits/s
      thresholds: [{ value: 700000000, level: warning, label: Busy }]
edges: []
`;

export async function addSampleBoard(workspace: Workspace): Promise<string[]> {
  const { db } = workspace;
  if ((await db.pg.$count(boards, db.own(boards, eq(boards.sample, SAMPLE)))) > 0) return [];
  // Pass the board as its own earlier version, so that validation runs no query. The team may have other tables with
  // these names.
  const known = await workspace.sandbox.editYaml(YAML, []);
  const { row } = await createBoard(
    workspace,
    { yaml: YAML },
    known.status === "read" ? BoardDocument.parse(known.value) : undefined,
    { sample: SAMPLE, sharing: "edit" },
  );
  return [row.title];
}

/** Removes the sample board, unless someone has edited it. */
export async function removeSampleBoard({ db, commit }: Workspace): Promise<string[]> {
  const unedited = db.own(boards, eq(boards.sample, SAMPLE), eq(boards.revision, 1));
  const titles = (await db.pg.select().from(boards).where(unedited)).map(({ title }) => title);
  const event = sampleEvent("removed", { boards: titles });
  return (await commit(event, db.pg.delete(boards).where(unedited))) ? titles : [];
}
