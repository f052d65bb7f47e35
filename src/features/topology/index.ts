import { z } from "zod";
import { onePage, pageOf } from "../../api/common.ts";
import {
  DeviceName,
  Failure,
  Impact,
  Link,
  Network,
  PathQuery,
  Paths,
  WeakPoints,
} from "../../api/topology.ts";
import { route } from "../../http/route.ts";
import type { Feature } from "../feature.ts";
import { readNetwork } from "./network.ts";
import { impactOf, neighborsOf, pathsBetween, weakPointsOf } from "./questions.ts";
import { tools } from "./tools.ts";

const reads = { method: "get", access: "viewer" } as const;

const routes = [
  route(
    { ...reads, path: "/topology", summary: "The devices and the links between them", reply: Network },
    (c) => readNetwork(c.workspace),
  ),
  route(
    {
      ...reads,
      path: "/topology/neighbors",
      summary: "A device's links",
      query: z.object({ device: DeviceName }),
      reply: pageOf(Link),
    },
    async (c) => onePage(neighborsOf(await readNetwork(c.workspace), c.query.device)),
  ),
  route(
    {
      ...reads,
      path: "/topology/paths",
      summary: "The paths between two devices",
      query: PathQuery,
      reply: Paths,
    },
    async (c) => pathsBetween(c.workspace, await readNetwork(c.workspace), c.query),
  ),
  route(
    { ...reads, path: "/topology/weak-points", summary: "The single points of failure", reply: WeakPoints },
    async (c) => weakPointsOf(c.workspace, await readNetwork(c.workspace)),
  ),
  route(
    {
      method: "post",
      path: "/topology/impact",
      summary: "What is cut off if devices or links fail",
      access: "viewer",
      body: Failure,
      reply: Impact,
    },
    async (c) => impactOf(c.workspace, await readNetwork(c.workspace), c.body),
  ),
];

export const topology: Feature = { name: "Topology", routes, tools };
