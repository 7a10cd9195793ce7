import { classes, html, useMemo, useState } from "../../core/html.js";
import { hueOf } from "../../core/labels.js";
import { t } from "../../core/language.js";
import { Label } from "../../ui/index.js";
import { Labels } from "../charts/labels.js";
import { Viewport } from "../charts/viewport.js";
import { layOut } from "./layout.js";
import { isSameEdge, KINDS } from "./views.js";

const BEND = 0.1; // of an arrow's length, which parts it from the one that comes back
const HEAD = 8; // pixels

/** The heaviest first, each with the `weight` of its edges. */
function pointsOf(network) {
  const weights = new Map();
  for (const { source, target, count } of network.edges) {
    for (const uri of [source, target]) weights.set(uri, (weights.get(uri) ?? 0) + count);
  }
  const points = layOut(network).map((point) => ({ ...point, weight: weights.get(point.uri) ?? 0 }));
  return points.sort((one, other) => other.weight - one.weight);
}

function arrow(from, to) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const bend = { x: from.x + x / 2 + y * BEND, y: from.y + y / 2 - x * BEND };
  const short = (to.radius + HEAD) / (Math.hypot(to.x - bend.x, to.y - bend.y) || 1);
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x + (bend.x - to.x) * short} ${to.y + (bend.y - to.y) * short}`;
}

/** The network as a picture. The nodes in `marked` and the `selected` edge stand out. */
export function Drawing({ network, marked, selected, onNode, onEdge }) {
  const points = useMemo(() => pointsOf(network), [network]);
  const [hovered, hover] = useState(null);
  const heaviest = Math.max(1, ...network.edges.map((edge) => edge.count));
  const isLit = (edge) => (hovered ? [edge.source, edge.target].includes(hovered) : isSameEdge(edge, selected));
  const lit = new Set(network.edges.filter(isLit).flatMap((edge) => [edge.source, edge.target]));

  function draw({ place }) {
    const radiusOf = (point) => 5 + 9 * Math.sqrt(point.weight / (points[0].weight || 1));
    const circles = points.map((point) => ({ ...point, ...place(point), radius: radiusOf(point), label: point.name }));
    const byUri = new Map(circles.map((circle) => [circle.uri, circle]));
    function line(edge) {
      const [from, to, isMutual] = [byUri.get(edge.source), byUri.get(edge.target), edge.kind === "appears with"];
      const outline = isMutual ? `M${from.x} ${from.y}L${to.x} ${to.y}` : arrow(from, to);
      return html`
        <g class=${classes("edge", !isMutual && "directed", isLit(edge) && "lit")} onClick=${() => onEdge(edge)}>
          <title>${from.name} ${KINDS[edge.kind]} ${to.name}: ${edge.count}</title>
          <path d=${outline} stroke-width=${1 + 3 * Math.sqrt(edge.count / heaviest)} />
          <path class="reach" d=${outline} />
        </g>
      `;
    }
    const node = ({ uri, kind, type, name, x, y, radius }, place) => html`
      <rect
        class=${classes("node", kind === "entity" && "hued", marked.includes(uri) && "marked", lit.has(uri) && "lit")}
        style=${{ "--hue": type ? hueOf(type) : 255 }}
        ...${{ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }}
        rx=${kind === "entity" ? radius : 3}
        onClick=${() => (hover(null), onNode(points[place]))}
        onPointerEnter=${() => hover(uri)}
        onPointerLeave=${() => hover(null)}
      ><title>${name}</title></rect>
    `;
    const rank = ({ uri }) => (uri === hovered || marked.includes(uri) ? 0 : 1);
    const named = circles.filter(({ uri }) => !hovered || lit.has(uri)).sort((one, other) => rank(one) - rank(other));
    return html`
      <marker id="arrowhead" viewBox="0 0 8 8" refX="1" refY="4" markerUnits="userSpaceOnUse" markerWidth=${HEAD}
        markerHeight=${HEAD} orient="auto"><path d="M0 0L8 4L0 8z" /></marker>
      <g class=${classes("network", hovered && "hovered")}>${network.edges.map(line)} ${circles.map(node)}</g>
      <${Labels} circles=${named} />
    `;
  }
  const label = t("The graph. The list beside it has the same connections.");
  const types = [...new Set(network.nodes.flatMap((node) => node.type ?? []))].sort();
  return html`
    <${Viewport} label=${label} points=${points} span=${2}>${draw}<//>
    <div class="row key">
      ${types.map((type) => html`<${Label} name=${type} />`)}
      <span class="grow muted small">${t("Click a node to centre on it, or a line for its evidence.")}</span>
    </div>
  `;
}
