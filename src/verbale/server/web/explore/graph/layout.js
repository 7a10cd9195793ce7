// Placing nodes so that their distance on the page is like that in the graph: stress, minimised pair by pair.

const ROUNDS = 30;
const STRETCH = 1.35; // sideways, as names are wider than they are high
const GAPS = { x: 1.6, y: 1 }; // between parts
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The steps from one node to each that it can reach. */
function stepsFrom(start, neighbours) {
  const steps = new Map([[start, 0]]);
  for (const [node, far] of steps) {
    for (const next of neighbours.get(node)) if (!steps.has(next)) steps.set(next, far + 1);
  }
  return steps;
}

/** The same numbers each time, so that a graph always looks the same. */
function shuffled(items) {
  let seed = 1;
  const keyed = items.map((item) => [(seed = (seed * 48271) % 2147483647), item]);
  return keyed.sort(([one], [other]) => one - other).map(([, item]) => item);
}

/** Points for the nodes of one connected part, around the origin. */
function relaxed(nodes, steps) {
  const points = nodes.map((node, place) => ({
    ...node,
    x: Math.sqrt(place) * Math.cos(place * GOLDEN_ANGLE),
    y: Math.sqrt(place) * Math.sin(place * GOLDEN_ANGLE),
  }));
  const pair = (one) => (other) => [one, other, steps.get(one.uri).get(other.uri)];
  const pairs = shuffled(points.flatMap((one, place) => points.slice(0, place).map(pair(one))));
  const boldest = pairs.reduce((most, [, , far]) => Math.max(most, far ** 2), 1);
  for (let round = 0; round < ROUNDS; round++) {
    const boldness = boldest * (0.03 / boldest) ** (round / (ROUNDS - 1));
    for (const [one, other, far] of pairs) {
      const [x, y] = [one.x - other.x, one.y - other.y];
      const now = Math.sqrt(x * x + y * y) || 1e-6;
      const pull = (Math.min(1, boldness / far ** 2) * (now - far)) / now / 2;
      one.x -= pull * x;
      one.y -= pull * y;
      other.x += pull * x;
      other.y += pull * y;
    }
  }
  return levelled(points);
}

/** Turned so that its long side lies down, with its corner at the origin. */
function levelled(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const centre = { x: mean(({ x }) => x), y: mean(({ y }) => y) };
  const spread = (one, other) => mean((point) => (point[one] - centre[one]) * (point[other] - centre[other]));
  const angle = Math.atan2(2 * spread("x", "y"), spread("x", "x") - spread("y", "y")) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map((point) => ({
    ...point,
    x: (point.x * cos + point.y * sin) * STRETCH,
    y: point.y * cos - point.x * sin,
  }));
  const [left, top] = ["x", "y"].map((axis) => Math.min(...turned.map((point) => point[axis])));
  return turned.map((point) => ({ ...point, x: point.x - left, y: point.y - top }));
}

/** The parts in rows, the largest first. */
function packed(parts) {
  const extent = (points, axis) => Math.max(...points.map((point) => point[axis])) + GAPS[axis];
  const boxes = parts.map((points) => ({ points, width: extent(points, "x"), height: extent(points, "y") }));
  const row = Math.sqrt(1.7 * boxes.reduce((area, { width, height }) => area + width * height, 0));
  let [left, top, bottom] = [0, 0, 0];
  return boxes
    .sort((one, other) => other.points.length - one.points.length)
    .flatMap(({ points, width, height }) => {
      if (left && left + width > row) [left, top] = [0, bottom];
      const moved = points.map((point) => ({ ...point, x: point.x + left, y: point.y + top }));
      [left, bottom] = [left + width, Math.max(bottom, top + height)];
      return moved;
    });
}

/** Each node with its `x` and `y`, where an edge is about 1 long. */
export function layOut({ nodes, edges }) {
  const neighbours = new Map(nodes.map((node) => [node.uri, []]));
  for (const { source, target } of edges) {
    neighbours.get(source).push(target);
    neighbours.get(target).push(source);
  }
  const steps = new Map(nodes.map((node) => [node.uri, stepsFrom(node.uri, neighbours)]));
  const parts = Map.groupBy(nodes, (node) => nodes.find((first) => steps.get(node.uri).has(first.uri)));
  return packed([...parts.values()].map((own) => relaxed(own, steps)));
}
