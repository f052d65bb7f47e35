import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import {
  Basis,
  DeviceName,
  Failure,
  Impact,
  Link,
  PathQuery,
  Paths,
  WeakPoints,
  WholeNetwork,
} from "../../shared/topology.ts";
import { ask, readNetwork } from "./network.ts";
import { impactOf, neighborsOf, pathsBetween, weakPointsOf } from "./questions.ts";
import { tools } from "./tools.ts";

const reads = { method: "get", access: "viewer" } as const;

const routes = [
  route(
    {
      ...reads,
      path: "/topology",
      summary: "The devices and the links between them",
      reply: WholeNetwork,
    },
    (c) => readNetwork(c.workspace),
  ),
  route(
    {
      ...reads,
      path: "/topology/neighbors",
      summary: "A device's links",
      query: z.object({ device: DeviceName }),
      reply: pageOf(Link).extend(Basis.shape),
    },
    (c) => ask(c.workspace, (network) => onePage(neighborsOf(network, c.query.device))),
  ),
  route(
    {
      ...reads,
      path: "/topology/paths",
      summary: "The paths between two devices",
      query: PathQuery,
      reply: Paths.extend(Basis.shape),
    },
    (c) => ask(c.workspace, (network) => pathsBetween(c.workspace, network, c.query)),
  ),
  route(
    {
      ...reads,
      path: "/topology/weak-points",
      summary: "The single points of failure",
      reply: WeakPoints.extend(Basis.shape),
    },
    (c) => ask(c.workspace, (network) => weakPointsOf(c.workspace, network)),
  ),
  route(
    {
      method: "post",
      path: "/topology/impact",
      summary: "What is cut off if devices or links fail",
      access: "viewer",
      body: Failure,
      reply: Impact.extend(Basis.shape),
    },
    (c) => ask(c.workspace, (network) => impactOf(c.workspace, network, c.body)),
  ),
];

export const topology: Feature = { name: "Topology", routes, tools };
