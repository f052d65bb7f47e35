import { implement } from "../../../../core/http/route.ts";
import { onePage } from "../../../../shared/common.ts";
import { TOPOLOGY_ROUTES } from "../../contract/routes.ts";
import { ask, readNetwork } from "./network.ts";
import { impactOf, neighborsOf, pathsBetween, weakPointsOf } from "./questions.ts";

export const topologyRoutes = implement(TOPOLOGY_ROUTES, {
  getTopology: (c) => readNetwork(c.workspace),

  listNeighbors: (c) => ask(c.workspace, (network) => onePage(neighborsOf(network, c.query.device))),

  findPaths: (c) => ask(c.workspace, (network) => pathsBetween(c.workspace, network, c.query)),

  findWeakPoints: (c) => ask(c.workspace, (network) => weakPointsOf(c.workspace, network)),

  findImpact: (c) => ask(c.workspace, (network) => impactOf(c.workspace, network, c.body)),
});
