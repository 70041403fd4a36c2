// Draws one map. Names and replies reach the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const named = (name) => element("bdi", "name", name);

// From the number's exact digits and with ties to even, as the tables and figures round it.
const TWO_PLACES = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2, maximumFractionDigits: 2, roundingMode: "halfEven", signDisplay: "negative",
});
const decimal = (value) =>
  value === null ? "no value" : TWO_PLACES.format(value.toFixed(30)).replace("-", "−");

const cellName = (x, y) => `[${x},${y}]`;
const mapName = (map) => data.measures[map.measure].name + (map.relation === "any" ? "" : `: ${map.relation}`);
const indexOf = ({ layout: { size } }, x, y) => (x > size || y > size ? -1 : (y - 1) * size + x - 1);
const valueAt = (map, x, y) => map.values[indexOf(map, x, y)] ?? null;
const scaleOf = (map) => data.scales[data.measures[map.measure].scale + (map.isDifference ? "_difference" : "")];

/** Every cell that the figure takes, from the top left. */
function cellsOf({ size, reference }) {
  const steps = Array.from({ length: size }, (_, index) => index + 1);
  const cells = steps.flatMap((row) => steps.map((x) => [x, size + 1 - row]));
  return cells.filter((cell) => !reference.map(String).includes(String(cell)));
}

/** One map minus another, or null if their grids or their scales differ. */
function difference(first, second) {
  if (!first || !second || first.layout.size !== second.layout.size || scaleOf(first) !== scaleOf(second)) return null;
  const values = first.values.map((value, index) =>
    value === null || second.values[index] === null ? null : value - second.values[index]);
  return { ...first, values, isDifference: true };
}

/** The study of people that a measure is compared with. */
const peopleFor = (measure) => data.sources.find((each) => each.id === data.measures[measure].people);

const findMap = (source, { measure, relation }) =>
  source?.maps.find((map) => map.measure === measure && map.relation === relation);

function colourOf(value, { low, high, colours }) {
  const share = Math.min(1, Math.max(0, (value - low) / (high - low)));
  return colours[Math.round(share * (colours.length - 1))];
}

function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

/** With a `chosen` cell it is drawn large: with coordinates, and with each value written in. */
function drawMap(map, chosen) {
  const { size, reference } = map.layout;
  const margin = chosen ? size / 14 : 0;
  const viewBox = `${-margin} 0 ${size + margin} ${size + margin}`;
  const picture = shape("svg", { class: "map", viewBox, role: "img", "aria-label": mapName(map) });
  const square = (x, y) => ({ x: x - 1, y: size - y, width: 1, height: 1 });
  const write = (x, y, text, attributes) => picture.append(shape("text", { x, y, dy: ".35em", ...attributes }, text));
  for (const [x, y] of cellsOf(map.layout)) {
    const value = valueAt(map, x, y);
    const colour = value === null ? null : colourOf(value, scaleOf(map));
    const paint = colour ? { fill: colour } : { class: "missing" };
    const title = shape("title", {}, `${cellName(x, y)}: ${decimal(value)}`);
    picture.append(shape("rect", { ...square(x, y), ...paint, "data-cell": cellName(x, y) }, title));
    if (!colour) write(x - 0.5, size - y + 0.5, "×", { class: "cross" });
    else if (chosen && size <= 9) {
      write(x - 0.5, size - y + 0.5, decimal(value), { fill: isDark(colour) ? "#fff" : "#000" });
    }
  }
  for (const [x, y] of reference) picture.append(shape("circle", { cx: x - 0.5, cy: size - y + 0.5, r: 0.26 }));
  if (chosen) {
    const style = { class: "coordinate", style: `font-size: ${margin * 0.6}px` };
    for (let step = 1; step <= size; step += Math.ceil(size / 13)) {
      write(step - 0.5, size + margin / 2, step, style);
      write(-margin / 2, size - step + 0.5, step, style);
    }
    if (indexOf(map, ...chosen) >= 0) picture.append(shape("rect", { ...square(...chosen), class: "chosen" }));
  }
  return picture;
}

function drawKey(map) {
  const { low, high, colours } = scaleOf(map);
  const bar = element("span", "colours");
  bar.style.background = `linear-gradient(to right, ${colours})`;
  const unit = map.isDifference ? "difference" : data.measures[map.measure].unit;
  return element("div", "key", `${unit}: ${String(low).replace("-", "−")}`, bar, high);
}
