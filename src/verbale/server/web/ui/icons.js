// Line icons on a grid of 24.

import { html } from "../core/html.js";

const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const PATHS = {
  chart: "M4 4v16h16M9 16v-4M13 16V8M17 16v-6",
  chat: "M6 5h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-4 3v-3H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  document: "M14 3H7a1 1 0 0 0-1 1v16a1 1 0 0 0 1 1h11a1 1 0 0 0 1-1V8zM14 3v5h5M9.5 13h6M9.5 16.5h4",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  filter: "M4 6h16M7 12h10M10 18h4",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  gauge: "M5 18a8.5 8.5 0 1 1 14 0M12 14l4-5",
  graph: `${circle(6, 7, 2.5)}${circle(18, 8, 2.5)}${circle(11, 18, 2.5)}M8.5 7.2l7 .6M7 9.3l3 6.4M16.5 10l-4 6`,
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  info: `${circle(12, 12, 9)}M12 11v5M12 8v.01`,
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M14 10h.01M17 10h.01M8 14.5h8",
  left: "M15 6l-6 6 6 6",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  menu: "M4 7h16M4 12h16M4 17h16",
  merge: "M6 4v3c0 5 6 4 6 9v4M18 4v3c0 5-6 4-6 9",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  person: `${circle(12, 8, 4)}M5 20c.5-4 3.5-5.5 7-5.5s6.5 1.5 7 5.5`,
  place: `M12 21c-4-4.5-7-7.5-7-11a7 7 0 0 1 14 0c0 3.5-3 6.5-7 11z${circle(12, 10, 2.5)}`,
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  question: `${circle(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.5v.01`,
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  right: "M9 6l6 6-6 6",
  search: `${circle(11, 11, 6.5)}M16 16l4.5 4.5`,
  spark: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  split: "M6 20v-3c0-5 6-4 6-9V4M18 20v-3c0-5-6-4-6-9",
  tag: "M4 4h7.5l9 9-7.5 7.5-9-9zM8.5 8.5v.01",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  up: "M6 15l6-6 6 6",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17.2v.01",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
