// A drawing that is moved by dragging or with the arrow keys, and zoomed with + and −, or with Ctrl and the wheel.

import { html, useLayoutEffect, useRef, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Button } from "../../ui/index.js";

const MARGIN = 56; // pixels
const KEY_MOVES = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const KEY_ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

/** The view that shows all the points, and at least `span` units of the drawing. */
function fitted(points, span, { width, height }) {
  const [[x, across], [y, down]] = ["x", "y"].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [(low + high) / 2, Math.max(high - low, span)];
  });
  return { x, y, scale: Math.max(1e-3, Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down)) };
}

function useSize(element) {
  const [size, setSize] = useState();
  useLayoutEffect(() => {
    const measure = () => setSize({ width: element.current.clientWidth, height: element.current.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/**
 * It opens on the `main` points, by default all.
 * Its child draws, given `{ scale, width, height, place }`, where `place` turns a point into pixels.
 */
export function Viewport({ label, points, main = points, span, children }) {
  const [element, isDragged] = [useRef(), useRef(false)];
  const size = useSize(element);
  const [moved, setMoved] = useState(null);
  const view = size && (moved?.points === points ? moved : fitted(main, span, size));

  const pan = (x, y) => setMoved({ points, scale: view.scale, x: view.x - x / view.scale, y: view.y - y / view.scale });
  function zoom(factor, [x, y] = [0, 0]) {
    const whole = fitted(points, span, size).scale;
    const scale = Math.max(whole / 200, Math.min(view.scale * factor, whole * 1000));
    const shift = 1 / view.scale - 1 / scale;
    setMoved({ points, scale, x: view.x + x * shift, y: view.y + y * shift });
  }
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_MOVES) pan(...KEY_MOVES[event.key]);
    else if (event.key in KEY_ZOOMS) zoom(KEY_ZOOMS[event.key]);
    else return;
    event.preventDefault();
  }
  function onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return; // the page scrolls
    event.preventDefault();
    const { left, top } = element.current.getBoundingClientRect();
    const pointer = [event.clientX - left - size.width / 2, event.clientY - top - size.height / 2];
    zoom(2 ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 100), pointer);
  }
  function onPointerMove(event) {
    if (event.buttons !== 1 || (!isDragged.current && Math.hypot(event.movementX, event.movementY) < 2)) return;
    isDragged.current = true;
    event.currentTarget.setPointerCapture(event.pointerId); // which also keeps the drag from ending in a click
    pan(event.movementX, event.movementY);
  }
  const place = ({ x, y }) => ({
    x: size.width / 2 + (x - view.x) * view.scale,
    y: size.height / 2 + (y - view.y) * view.scale,
  });
  const control = (text, name, onClick) =>
    html`<${Button} small class="square" aria-label=${name} title=${name} onClick=${onClick}>${text}<//>`;
  return html`
    <div class="viewport" ref=${element}>
      <svg role="img" aria-label=${label} tabindex="0" onPointerDown=${() => (isDragged.current = false)}
        ...${{ onKeyDown, onWheel, onPointerMove }}>
        ${view && children({ ...size, scale: view.scale, place })}
      </svg>
      <div class="zoom">
        ${control("+", t("Zoom in"), () => zoom(1.5))} ${control("−", t("Zoom out"), () => zoom(1 / 1.5))}
        ${control("⤢", t("Show everything"), () => setMoved({ points, ...fitted(points, span, size) }))}
      </div>
    </div>
  `;
}
