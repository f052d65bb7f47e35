type Point = { x: number; y: number };

/** Each round compares every pair of nodes, so a larger graph gets fewer rounds and a huge one stays a ring. */
const MOST_COMPARISONS = 6_000_000;
const MOST_ROUNDS = 300;
const GRAVITY = 0.3;

/**
 * Places nodes by Fruchterman and Reingold's forces, stretched to fill a box. ECharts' own force layout
 * differs each time it is drawn, and does not fit itself to the chart.
 */
export function layOut(
  names: string[],
  links: { source: string; target: string }[],
  width: number,
  height: number,
): Point[] {
  const radius = Math.sqrt(names.length);
  const points = names.map((_, at) => {
    // A little off the ring, since a symmetric start can never untangle.
    const [angle, reach] = [(2 * Math.PI * at) / names.length, radius * (1 + 0.1 * Math.sin(7 * at))];
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle), dx: 0, dy: 0 };
  });
  const byName = new Map(names.map((name, at) => [name, points[at]]));
  const rounds = Math.min(MOST_ROUNDS, Math.floor(MOST_COMPARISONS / names.length ** 2));
  const pairs = new Map(
    links.map(({ source, target }) => [
      [source, target].sort().join("\n"),
      [byName.get(source), byName.get(target)],
    ]),
  );

  for (let round = 0; round < rounds; round++) {
    for (const a of points) {
      [a.dx, a.dy] = [-GRAVITY * a.x, -GRAVITY * a.y];
      for (const b of points) {
        const squared = (a.x - b.x) ** 2 + (a.y - b.y) ** 2 || 1;
        a.dx += (a.x - b.x) / squared;
        a.dy += (a.y - b.y) / squared;
      }
    }
    for (const [a, b] of pairs.values()) {
      if (!a || !b) continue;
      const pull = Math.hypot(a.x - b.x, a.y - b.y) / 2;
      const [dx, dy] = [(b.x - a.x) * pull, (b.y - a.y) * pull];
      [a.dx, a.dy, b.dx, b.dy] = [a.dx + dx, a.dy + dy, b.dx - dx, b.dy - dy];
    }
    const stride = (radius / 2) * (1 - round / rounds) ** 2;
    for (const point of points) {
      const share = Math.min(1, stride / (Math.hypot(point.dx, point.dy) || 1));
      point.x += point.dx * share;
      point.y += point.dy * share;
    }
  }

  const spans = (["x", "y"] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    return Math.max(1, Math.max(...values) - Math.min(...values));
  });
  const [across = 1, down = 1] = spans;
  // The graph's longer side goes along the box's.
  return points.map(({ x, y }) =>
    across > down === width > height
      ? { x: (x * width) / across, y: (y * height) / down }
      : { x: (y * width) / down, y: (x * height) / across },
  );
}
