import { uniq } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../api/common.ts";
import { LIMITS } from "../../api/limits.ts";
import {
  DeviceName,
  describeLink,
  Failure,
  type Link,
  type Network,
  PathQuery,
  SAMPLE_NOTE,
} from "../../api/topology.ts";
import { defineTool, type Tool } from "../../engine/tool.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { ask, requireDevice } from "./network.ts";
import { impactOf, neighborsOf, pathsBetween, weakPointsOf } from "./questions.ts";

const POINTS_SHOWN = 40;
const MAX_HIGHLIGHTS = 500;

/** The arguments of `create_widget` for a picture of these links, so that the model retypes none of them. */
async function picture({ results }: Workspace, links: Link[], highlight: string[]): Promise<JsonObject> {
  if (links.length === 0 || links.length > LIMITS.widgetRows) return {};
  const lines = uniq(
    links.map((link) =>
      JSON.stringify([
        link.device,
        link.peer,
        [link.interface, link.peer_interface].filter(Boolean).join(" – "),
      ]),
    ),
  );
  const result_id = await results.save({
    columns: ["device", "peer", "interfaces"],
    lines: lines.join("\n"),
    storedRows: lines.length,
    rowCount: lines.length,
  });
  const config = { source: "device", target: "peer", highlight: highlight.slice(0, MAX_HIGHLIGHTS) };
  return { widget: { type: "network-graph", data: { result_id }, config } };
}

async function answer(
  workspace: Workspace,
  question: (network: Network) => Promise<Record<string, unknown>>,
): Promise<Record<string, unknown>> {
  const { sample, ...result } = await ask(workspace, question);
  return { ...(sample && { note: `${SAMPLE_NOTE} Say so.` }), ...result };
}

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
          ...(await picture(context, links, [])),
        };
      }
      const links = neighborsOf(network, device);
      return {
        columns: ["interface", "peer", "peer_interface"],
        rows: links.map((link) => [link.interface, link.peer, link.peer_interface]),
        row_count: links.length,
        ...(await picture(context, links, [requireDevice(network, device)])),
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
      const { paths, complete } = await pathsBetween(context, network, query);
      const used = new Set(paths.flatMap(({ devices }) => devices));
      const between = network.links.filter(({ device, peer }) => used.has(device) && used.has(peer));
      return {
        paths: paths.map(({ devices, links }) => ({
          hops: links.length,
          devices,
          links: links.map(describeLink),
        })),
        complete,
        ...(await picture(context, between, paths[0]?.devices ?? [])),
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
        worst_devices: devices.slice(0, POINTS_SHOWN),
        worst_links: links.slice(0, POINTS_SHOWN).map(({ cut_off, cut_off_count, ...link }) => ({
          link: describeLink(link),
          cut_off_count,
          cut_off,
        })),
        already_unconnected: islands.flat().slice(0, POINTS_SHOWN),
        ...(await picture(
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
      const { failed_devices, failed_links, cut_off } = await impactOf(context, network, failure);
      return {
        failed_devices,
        failed_links: failed_links.map(describeLink),
        cut_off_count: cut_off.length,
        cut_off,
        ...(await picture(context, network.links, [...failed_devices, ...cut_off])),
      };
    }),
});

export const tools: Tool[] = [neighbors, paths, weakPoints, impact];
