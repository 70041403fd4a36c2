// Names and replies reach the page only as text nodes, and never reach Plotly, which reads markup.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

const MEASURES = {
  first_term: "first term",
  any_term: "any term",
  correct: "correct",
  mean_rating: "rating",
  term_probability: "probability",
  outside_probability: "probability outside the options",
};
// The colour scales of the printed figures.
const SHARES = { zmin: 0, zmax: 1, colours: ["#ffffd9", "#c7e9b4", "#41b6c4", "#225ea8", "#081d58"] };
const RATINGS = { zmin: 1, zmax: 7, colours: ["#ffffe5", "#fee391", "#fe9929", "#cc4c02", "#662506"] };
const PEOPLES_GRID = 7;

const nameOf = (map) =>
  MEASURES[map.measure] + (map.relation === "any" ? "" : `: ${map.relation}`);
const cellName = (x, y) => `[${x},${y}]`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Offer the items by name, keep the choice if it is still there, and return those that match. */
function choose(id, items, name) {
  const select = byId(id);
  const before = select.value;
  const names = [...new Set(items.map(name))];
  select.replaceChildren(...names.map((each) => new Option(each, each)));
  select.disabled = !names.length;
  if (names.includes(before)) select.value = before;
  return items.filter((item) => name(item) === select.value);
}

function cellsOf(size) {
  const steps = Array.from({ length: size }, (_, index) => index + 1);
  const centre = (size + 1) / 2;
  const cells = steps.flatMap((row) => steps.map((x) => [x, size + 1 - row]));
  return cells.filter(([x, y]) => x !== centre || y !== centre);
}

function update() {
  let groups = data.groups;
  for (const key of ["model", "condition", "temperature"]) {
    groups = choose(key, groups, (group) => group[key]);
  }
  const [group] = groups;
  const [map] = choose("measure", group.maps, nameOf);
  const [cell] = choose("cell", cellsOf(group.size), (each) => cellName(...each));
  const counterpart = (study) => study.maps.find((each) => nameOf(each) === nameOf(map));
  const comparable = group.size === PEOPLES_GRID ? data.people.filter(counterpart) : [];
  const [people] = choose("people", comparable, (study) => study.name);

  byId("model-title").textContent = `${group.model}, ${nameOf(map)}`;
  byId("people-title").textContent = people ? `People (${people.name})` : "People have no such map";
  draw("model-map", map, group.size, cell);
  byId("people-map").hidden = !people;
  if (people) draw("people-map", counterpart(people), PEOPLES_GRID, cell);
  showReplies(group, map, cell);
}

function draw(id, map, size, [chosenX, chosenY]) {
  const { colours, ...range } = map.measure === "mean_rating" ? RATINGS : SHARES;
  const z = Array.from({ length: size }, () => Array(size).fill(null));
  for (const [x, y, value] of map.cells) z[y - 1][x - 1] = value;
  const colorscale = colours.map((colour, index) => [index / (colours.length - 1), colour]);
  const heatMap = {
    type: "heatmap", z, x0: 1, y0: 1, ...range, colorscale, xgap: 1, ygap: 1,
    colorbar: { thickness: 12 }, hovertemplate: "[%{x},%{y}]: %{z:.2f}<extra></extra>",
  };
  const mark = ([x, y], text) => ({ x, y, text, showarrow: false, font: { size: 20, color: "#555" } });
  const missing = cellsOf(size).filter(([x, y]) => z[y - 1][x - 1] === null);
  const axis = {
    dtick: 1, range: [0.45, size + 0.55], fixedrange: true, showgrid: false, constrain: "domain",
  };
  const layout = {
    margin: { l: 42, r: 0, t: 6, b: 42 },
    xaxis: { ...axis, title: { text: "x (column)" } },
    yaxis: { ...axis, title: { text: "y (row)" }, scaleanchor: "x" },
    annotations: [mark([(size + 1) / 2, (size + 1) / 2], "●"), ...missing.map((c) => mark(c, "×"))],
    shapes: [{
      type: "rect", x0: chosenX - 0.5, x1: chosenX + 0.5, y0: chosenY - 0.5, y1: chosenY + 0.5,
      line: { color: "#d0006f", width: 3 },
    }],
  };
  Plotly.react(id, [heatMap], layout, { displayModeBar: false, responsive: true });
  byId(id).onclick = (event) => pick(event, byId(id), axis.range);
}

// Plotly's own click event reports the last point hovered over, which a quick click or a tap outruns.
function pick({ clientX, clientY }, plot, [low, high]) {
  const area = plot.querySelector(".nsewdrag").getBoundingClientRect();
  const along = (share) => Math.round(low + share * (high - low));
  const x = along((clientX - area.left) / area.width);
  const y = along((area.bottom - clientY) / area.height);
  const select = byId("cell");
  if ([...select.options].some((option) => option.value === cellName(x, y))) {
    select.value = cellName(x, y);
    update();
  }
}

function showReplies(group, map, [x, y]) {
  const isRating = ["mean_rating", "outside_probability"].includes(map.measure) && map.relation !== "any";
  const cell = group.cells[`${isRating ? `rating|${map.relation}` : "generation|"}|${x}|${y}`];
  const found = map.cells.find((each) => each[0] === x && each[1] === y);
  const value = found ? `${found[2].toFixed(2)} (n = ${found[3]})` : "no value";
  const parts = [element("h3", "", `Cell ${cellName(x, y)}: ${value}`)];
  if (!cell) {
    const why = group.source === "published" ? "The paper prints maps, not replies." : "No replies.";
    parts.push(element("p", "about", why));
  } else {
    if (cell.replies.length < cell.total) {
      parts.push(element("p", "notice", `${cell.replies.length} of its ${cell.total} replies.`));
    }
    if (cell.prompt) {
      const summary = element("summary", "about", "The prompt of the first reply");
      parts.push(element("details", "", summary, element("pre", "", cell.prompt)));
    }
    parts.push(...cell.replies.map(replyCard));
  }
  byId("replies").replaceChildren(...parts);
}

function replyCard([objects, code, before, evidence, after]) {
  const text = element("div", "reply", before, evidence && element("mark", "", evidence), after);
  return element("article", "", element("div", "about", `${objects} · ${code}`), text);
}

document.querySelector(".choices").addEventListener("change", update);
// Open on a model that has replies to read.
const opening = data.groups.find((group) => group.source !== "published") ?? data.groups[0];
byId("model").add(new Option(opening.model, opening.model));
update();
