import { z } from "zod";
import { defineTool, type Tool } from "../../../../core/engine/tool.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { toRowLines } from "../../../../shared/tables.ts";
import { BOARD_LIMITS } from "../../../boards/contract/limits.ts";
import {
  type CutOff,
  caveatsOf,
  DeviceName,
  describeCutNames,
  describeRemainder,
  describeState,
  describeWithState,
  Failure,
  type Link,
  type Network,
  PathQuery,
} from "../../contract/topology.ts";
import { ask, requireDevice } from "./network.ts";
import { impactOf, neighborsOf, pathsBetween, weakPointsOf } from "./questions.ts";

const POINTS_SHOWN = 40;
const MAX_HIGHLIGHTS = 500;

/** A map has a row for each cable, and the tall one has room for a switch with 48 of them. */
const sizeFor = ({ length }: Link[]): JsonObject => ({ width: 760, height: length > 14 ? 700 : 440 });

const LINK_COLUMNS = {
  source: "device",
  source_port: "interface",
  target: "peer",
  target_port: "peer_interface",
  state: "state",
} as const;
const GRAPH_FIELDS = Object.values(LINK_COLUMNS);

/** The arguments of `create_widget` for a picture of these links, so that the model retypes none of them. */
async function graphWidget({ results }: Workspace, links: Link[], highlight: string[]): Promise<JsonObject> {
  if (links.length === 0 || links.length > BOARD_LIMITS.widgetRows) return {};
  const rows = links.map((link) => GRAPH_FIELDS.map((field) => link[field]));
  const result_id = await results.save(toRowLines(GRAPH_FIELDS, rows));
  const config = { ...LINK_COLUMNS, highlight: highlight.slice(0, MAX_HIGHLIGHTS) };
  return { widget: { type: "network-graph", data: { result_id }, config, size: sizeFor(links) } };
}

async function answer(
  workspace: Workspace,
  question: (network: Network) => Promise<Record<string, unknown>>,
): Promise<Record<string, unknown>> {
  const { result, ...basis } = await ask(workspace, async (network) => ({ result: await question(network) }));
  const caveats = caveatsOf(basis);
  return { ...(caveats.length > 0 && { note: `${caveats.join(" ")} Say so.` }), ...result };
}

const withRemainder = <Point extends CutOff>({ cut_off_from, ...point }: Point): object => ({
  ...point,
  cut_off_from: cut_off_from && describeRemainder(cut_off_from),
});

const neighbors = defineTool({
  name: "find_neighbors",
  description: "List a device's links. With no device, count and picture the whole network.",
  schema: z.object({ device: DeviceName.optional() }),
  effect: "read",
  run: ({ device }, context) =>
    answer(context, async (network) => {
      if (!device) {
        const { devices, links } = network;
        return {
          device_count: devices.length,
          link_count: links.length,
          not_up: links
            .filter(({ state }) => state !== "up")
            .sort((a, b) => a.state.localeCompare(b.state))
            .slice(0, POINTS_SHOWN)
            .map(describeWithState),
          ...(await graphWidget(context, links, [])),
        };
      }
      const links = neighborsOf(network, device);
      return {
        columns: ["interface", "peer", "peer_interface", "state"],
        rows: links.map((link) => [link.interface, link.peer, link.peer_interface, describeState(link)]),
        row_count: links.length,
        ...(await graphWidget(context, links, [requireDevice(network, device)])),
      };
    }),
});

const paths = defineTool({
  name: "find_paths",
  description:
    "Find the paths between two devices, fewest hops first. None means that they are not connected.",
  schema: PathQuery,
  effect: "read",
  run: (query, context) =>
    answer(context, async (network) => {
      const { paths, complete, blocked_by, may_join_through } = await pathsBetween(context, network, query);
      const used = new Set([
        ...paths.flatMap(({ devices }) => devices),
        ...blocked_by.flatMap(({ device, peer }) => [device, peer]),
      ]);
      const between = network.links.filter(({ device, peer }) => used.has(device) && used.has(peer));
      return {
        paths: paths.map(({ devices, links, state }) => ({
          hops: links.length,
          state,
          devices,
          links: links.map(describeWithState),
        })),
        complete,
        ...(!complete && { cut: true }),
        ...(blocked_by.length > 0 && { blocked_by: blocked_by.map(describeWithState) }),
        ...(may_join_through.length > 0 && { caution: describeCutNames(may_join_through) }),
        ...(await graphWidget(context, between, paths[0]?.devices ?? [])),
      };
    }),
});

const weakPoints = defineTool({
  name: "find_single_points_of_failure",
  description: "Find each device and link whose failure alone splits the network, and what it would cut off.",
  schema: z.object({}),
  effect: "read",
  run: (_args, context) =>
    answer(context, async (network) => {
      const { devices, links, islands } = await weakPointsOf(context, network);
      return {
        device_count: devices.length,
        link_count: links.length,
        worst_devices: devices.slice(0, POINTS_SHOWN).map(withRemainder),
        worst_links: links
          .slice(0, POINTS_SHOWN)
          .map(({ cut_off, cut_off_count, cut_off_from, ...link }) =>
            withRemainder({ link: describeWithState(link), cut_off_count, cut_off, cut_off_from }),
          ),
        already_unconnected: islands.flat().slice(0, POINTS_SHOWN),
        ...(await graphWidget(
          context,
          network.links,
          devices.map(({ device }) => device),
        )),
      };
    }),
});

const impact = defineTool({
  name: "simulate_failure",
  description: "Work out what is cut off if these devices and links fail together. It changes nothing.",
  schema: Failure,
  effect: "read",
  run: (failure, context) =>
    answer(context, async (network) => {
      const found = await impactOf(context, network, failure);
      const { failed_devices, cut_off, already_cut_off_from, unconfirmed } = found;
      return {
        failed_devices,
        failed_links: found.failed_links.map(describeWithState),
        cut_off_count: cut_off.length,
        cut_off,
        cut_off_from: describeRemainder(found.cut_off_from, cut_off.length),
        ...(already_cut_off_from && {
          already_cut_off: found.already_cut_off.slice(0, POINTS_SHOWN),
          already_cut_off_from: describeRemainder(already_cut_off_from),
        }),
        ...(unconfirmed.length > 0 && { only_over_unconfirmed_links: unconfirmed.slice(0, POINTS_SHOWN) }),
        ...(await graphWidget(context, network.links, [...failed_devices, ...cut_off])),
      };
    }),
});

export const tools: Tool[] = [neighbors, paths, weakPoints, impact];
