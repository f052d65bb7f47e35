import {
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

type Point = { x: number; y: number };

/** A large graph gets fewer steps, so that laying it out does not freeze the page. */
const MOST_STEPS = 300;
const MOST_NODE_STEPS = 60_000;

const spanOf = (values: number[]): number => Math.max(1, Math.max(...values) - Math.min(...values));

/**
 * Places nodes by a force simulation, and stretches the result to fill a box. ECharts' own force layout
 * differs each time it is drawn, and does not fit itself to the chart.
 */
export function layOut(
  names: string[],
  links: { source: string; target: string }[],
  width: number,
  height: number,
): Point[] {
  const nodes = names.map((name): SimulationNodeDatum & { name: string } => ({ name }));
  // The simulation changes the links that it is given.
  const edges = links.filter(({ source, target }) => source && target).map((link) => ({ ...link }));
  const steps = Math.min(MOST_STEPS, Math.ceil(MOST_NODE_STEPS / nodes.length));
  forceSimulation(nodes)
    .stop()
    // Low friction lets nodes swing past each other, which untangles rings and trees.
    .velocityDecay(0.15)
    .alphaDecay(1 - 0.001 ** (1 / steps))
    .force(
      "links",
      forceLink<(typeof nodes)[number], (typeof edges)[number]>(edges).id(({ name }) => name),
    )
    .force("repulsion", forceManyBody().strength(-200))
    // These keep parts that are not linked to each other from drifting apart.
    .force("x", forceX().strength(0.02))
    .force("y", forceY().strength(0.02))
    .tick(steps);

  const points = nodes.map(({ x = 0, y = 0 }) => ({ x, y }));
  const [across, down] = [spanOf(points.map(({ x }) => x)), spanOf(points.map(({ y }) => y))];
  // The graph's longer side goes along the box's.
  return points.map(({ x, y }) =>
    across > down === width > height
      ? { x: (x * width) / across, y: (y * height) / down }
      : { x: (y * width) / down, y: (x * height) / across },
  );
}
