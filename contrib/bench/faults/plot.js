// Faults found against steps, as SVG: panels two abreast, each with a logarithmic axis of steps.
import { range } from "../common/random.js";

/**
 * @typedef {{title: string, unit: string, steps: number[], lines: Record<string, number[]>}} Panel
 *   Its lines are in percent.
 */

export const OURS = "graphwalker";

const STEPS_PER_DECADE = 10;
const PANEL = { width: 470, height: 360, left: 50, top: 36, plotWidth: 390, plotHeight: 210 };
const COLOURS = ["#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7"]; // Okabe and Ito's, for colour blindness.

/** @param {number} first @param {number} last A power of ten times the first. */
export const logarithmicSteps = (first, last) =>
  range(Math.round(Math.log10(last / first)) * STEPS_PER_DECADE + 1).map(
    (at) => first * 10 ** (at / STEPS_PER_DECADE),
  );

/** @param {Panel} panel @param {number} number */
function drawPanel({ title, unit, steps, lines }, number) {
  const { width, height, left, top, plotWidth, plotHeight } = PANEL;
  const x = (at = 0) => Math.round((at / (steps.length - 1)) * plotWidth);
  const y = (percent = 0) => Math.round((1 - percent / 100) * plotHeight);
  const levels = [0, 25, 50, 75, 100].map(
    (percent) =>
      `<path d="M0 ${y(percent)}H${plotWidth}" stroke="#ddd"/>
<text x="-6" y="${y(percent) + 4}" text-anchor="end">${percent}%</text>`,
  );
  const decades = range(steps.length)
    .filter((at) => at % STEPS_PER_DECADE === 0)
    .map(
      (at) =>
        `<path d="M${x(at)} 0V${plotHeight}" stroke="#ddd"/>
<text x="${x(at)}" y="${plotHeight + 16}" text-anchor="middle">${steps[at].toLocaleString("en")}</text>`,
    );
  const curves = Object.entries(lines).map(([name, percents], line) => {
    const pen = `fill="none" stroke="${COLOURS[line]}" stroke-width="${name === OURS ? 3 : 1.5}"`;
    const [keyX, keyY] = [(line % 2) * 200, plotHeight + 54 + (line >> 1) * 17];
    const isKnown = !percents.some(Number.isNaN);
    const points = isKnown ? percents.map((percent, at) => `${x(at)},${y(percent)}`) : [];
    return `<polyline points="${points.join(" ")}" ${pen}/>
<path d="M${keyX} ${keyY - 4}h18" ${pen}/>
<text x="${keyX + 24}" y="${keyY}">${name}${isKnown ? "" : " (not available)"}</text>`;
  });
  return [
    `<g transform="translate(${(number % 2) * width + left} ${(number >> 1) * height + top})">`,
    `<text y="-14" font-weight="bold">${title}: found</text>`,
    `<text x="${plotWidth / 2}" y="${plotHeight + 33}" text-anchor="middle">${unit}</text>`,
    ...levels,
    ...decades,
    ...curves,
    "</g>",
  ].join("\n");
}

/** @param {Panel[]} panels */
export function plot(panels) {
  const [width, height] = [
    Math.min(panels.length, 2) * PANEL.width,
    Math.ceil(panels.length / 2) * PANEL.height,
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">
<title>Faults found against steps</title>
<rect width="100%" height="100%" fill="white"/>
${panels.map(drawPanel).join("\n")}
</svg>
`;
}
