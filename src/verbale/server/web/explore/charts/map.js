// Circles on the outlines of countries, in Mercator's projection. Nothing is fetched from elsewhere.

import { html, useMemo } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { Loaded } from "../../ui/index.js";
import { Labels } from "./labels.js";
import { Viewport } from "./viewport.js";

const DEGREE = 100; // units of world.json
const [SMALLEST, LARGEST] = [4, 24]; // pixels of radius
const FULL = 20; // the least value that gets the largest circle

function projected({ latitude, longitude }) {
  const angle = (Math.max(-85, Math.min(latitude, 85)) * Math.PI) / 180;
  return { x: longitude * DEGREE, y: (-Math.asinh(Math.tan(angle)) * 180 * DEGREE) / Math.PI };
}

/** The four fifths of the places that lie nearest to their middle, and any that are little further off. */
function bulkOf(points) {
  const quantile = (values, share) => values.toSorted((one, other) => one - other)[Math.floor(share * values.length)];
  const [x, y] = ["x", "y"].map((axis) =>
    quantile(
      points.map((point) => point[axis]),
      0.5,
    ),
  );
  const distance = (point) => Math.hypot(point.x - x, point.y - y);
  const reach = 2 * quantile(points.map(distance), 0.8);
  return points.filter((point) => distance(point) <= reach);
}

/** Each of the `places` is a bar with a `latitude` and a `longitude`. A circle's area shows its value. */
export function WorldMap({ label, places }) {
  const world = useLoad(async () => (await fetch(new URL("world.json", import.meta.url))).json(), []);
  const land = useMemo(() => world.data?.map((outline) => html`<path d=${outline} />`), [world.data]);
  const points = useMemo(
    () => places.map((each) => ({ ...each, ...projected(each) })).sort((one, other) => other.value - one.value),
    [places],
  );
  const main = useMemo(() => bulkOf(points), [points]);
  const radiusOf = (value) => Math.max(SMALLEST, LARGEST * Math.sqrt(value / Math.max(points[0].value, FULL)));

  function draw({ scale, width, height, place }) {
    const origin = place({ x: 0, y: 0 });
    const circles = points.map((point) => ({ ...point, ...place(point), radius: radiusOf(point.value) }));
    const count = circles.filter(({ x, y }) => x < 0 || y < 0 || x > width || y > height).length;
    const circle = ({ x, y, radius, value, text, href }) => html`
      <circle class=${value === null ? "spot faint" : "spot"} cx=${x} cy=${y} r=${radius}
        onClick=${href && (() => location.assign(href))}><title>${text}</title></circle>
    `;
    return html`
      <g class="land" transform="translate(${origin.x} ${origin.y}) scale(${scale})">${land}</g>
      ${circles.map(circle)}
      <${Labels} circles=${circles.slice(0, 200)} />
      ${count > 0 && html`<text class="aside" x="14" y=${height - 14}>${t("{count} out of view", { count })}</text>`}
    `;
  }
  const map = () => html`<${Viewport} label=${label} points=${points} main=${main} span=${DEGREE / 2}>${draw}<//>`;
  return html`<div class="map"><${Loaded} state=${world}>${map}<//></div>`;
}
