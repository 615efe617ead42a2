/**
 * A journey as a picture: a road through the hills, its stones, and the party on it.
 */

import { h } from "../ui/dom.js";

const FAR_HILLS = "M0 78L52 34l34 26 48-42 62 52 44-26 50 30 66-50 52 40 40-22 58 34 46-30 48 32v74H0z";
const NEAR_HILLS = "M0 88q70-28 150-8t150-2 150 2 150-6v76H0z";
const TREES = [
  [92, 86],
  [108, 90],
  [232, 140],
  [250, 144],
  [338, 82],
  [420, 142],
  [478, 90],
  [494, 86],
];

/** @param {number} share How far along the road, from 0 to 1. */
function point(share) {
  return [36 + share * 524, 112 + Math.sin(share * Math.PI * 3.4) * 11];
}

/** @param {number} share */
function roadTo(share) {
  return Array.from({ length: 61 }, (_, step) => point((share * step) / 60).join()).join(" ");
}

/** @param {{share: number, stones: number, label: string, threat?: number}} road */
export function trail({ share, stones, label, threat = 0 }) {
  const [x, y] = point(share);
  return h(
    "svg.trail",
    { viewBox: "0 0 600 150", role: "img", "aria-label": label, "--threat": Math.min(threat / 12, 0.5) },
    h("rect.sky", { width: 600, height: 150 }),
    h("circle.sun", { cx: 300, cy: 30, r: 14 }),
    h("rect.gloom", { width: 600, height: 150 }),
    h("path.far", { d: FAR_HILLS }),
    h("path.near", { d: NEAR_HILLS }),
    TREES.map(([left, foot]) => h("path.tree", { d: `M${left} ${foot}h14l-7-20z` })),
    h("polyline.ahead", { points: roadTo(1) }),
    h("polyline.behind", { points: roadTo(share) }),
    h("path.keep", {
      d: "M-15 0v-30h6v5h6v-5h6v5h6v-5h6V0H5v-9a5 5 0 00-10 0v9z",
      transform: `translate(${point(1)[0] + 16} ${point(1)[1] - 2})`,
    }),
    Array.from({ length: stones + 1 }, (_, stone) => {
      const [cx, cy] = point(stone / stones);
      return h("circle.stone", { cx, cy, r: 6, class: stone / stones <= share && "passed" });
    }),
    h(
      "g.party",
      { "--x": `${x}px`, "--y": `${y}px` },
      h("path", { d: "M0-4C-5-13-13-18-13-27a13 13 0 0126 0C13-18 5-13 0-4z" }),
      h("circle", { cy: -27, r: 5 }),
    ),
  );
}
