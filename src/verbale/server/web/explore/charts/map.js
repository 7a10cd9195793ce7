// Circles on the outlines of countries, in Mercator's projection. Nothing is fetched from elsewhere.

import { html, useMemo } from "../../core/html.js";
import { useLoad } from "../../core/loading.js";
import { Loaded } from "../../ui/index.js";
import { Labels } from "./labels.js";
import { Viewport } from "./viewport.js";

const DEGREE = 100; // units of world.json
const [SMALLEST, LARGEST] = [4, 24]; // pixels of radius

function projected({ latitude, longitude }) {
  const angle = (Math.max(-85, Math.min(latitude, 85)) * Math.PI) / 180;
  return { x: longitude * DEGREE, y: (-Math.asinh(Math.tan(angle)) * 180 * DEGREE) / Math.PI };
}

/** Each of the `places` is a bar with a `latitude` and a `longitude`. A circle's area shows its value. */
export function WorldMap({ label, places }) {
  const world = useLoad(async () => (await fetch(new URL("world.json", import.meta.url))).json(), []);
  const land = useMemo(() => world.data?.map((outline) => html`<path d=${outline} />`), [world.data]);
  const points = useMemo(
    () => places.map((each) => ({ ...each, ...projected(each) })).sort((one, other) => other.value - one.value),
    [places],
  );
  const radiusOf = (value) => Math.max(SMALLEST, LARGEST * Math.sqrt(value / (points[0].value || 1)));

  function draw({ scale, place }) {
    const origin = place({ x: 0, y: 0 });
    const circles = points.map((point) => ({ ...point, ...place(point), radius: radiusOf(point.value) }));
    const circle = ({ x, y, radius, value, text, href }) => html`
      <circle class=${value === null ? "spot faint" : "spot"} cx=${x} cy=${y} r=${radius}
        onClick=${href && (() => location.assign(href))}><title>${text}</title></circle>
    `;
    return html`
      <g class="land" transform="translate(${origin.x} ${origin.y}) scale(${scale})">${land}</g>
      ${circles.map(circle)}
      <${Labels} circles=${circles.slice(0, 200)} />
    `;
  }
  const map = () => html`<${Viewport} label=${label} points=${points} span=${1.5 * DEGREE}>${draw}<//>`;
  return html`<div class="map"><${Loaded} state=${world}>${map}<//></div>`;
}
