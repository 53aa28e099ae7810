// X, O and the winning line, as SVG strokes.

const SVG = "http://www.w3.org/2000/svg";

/** The strokes of each mark in a 100 by 100 square. "=" is a tied board. */
const STROKES = {
  x: ["M20 20 80 80", "M80 20 20 80"],
  o: ["M50 17a33 33 0 1 0 .01 0"],
  "=": ["M28 39H72", "M28 61H72"],
};

/**
 * @param {string} mark x, o or =
 * @param {string} [classes]
 */
export function drawMark(mark, classes = "") {
  const strokes = STROKES[/** @type {keyof typeof STROKES} */ (mark)];
  return drawStrokes(strokes, `${mark === "=" ? "" : mark} ${classes}`);
}

/**
 * @param {string[]} strokes
 * @param {string} classes
 */
export function drawStrokes(strokes, classes) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `mark ${classes}`);
  for (const stroke of strokes) {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", stroke);
    path.setAttribute("pathLength", "1");
    svg.append(path);
  }
  return svg;
}
