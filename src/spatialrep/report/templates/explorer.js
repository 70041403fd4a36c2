// Two maps side by side. `wanted` holds the reader's choices, and is kept in the address. Where a
// model lacks one of them, another stands in, and the choice comes back with a model that has it.

const SAME = "same as the first";
const KINDS = { model: "model", condition: "condition", temperature: "temperature", measure: "map" };
let wanted = new URLSearchParams();
let standIns = [];

const mapName = (map) => data.names[map.measure] + (map.relation === "any" ? "" : `: ${map.relation}`);
const findMap = (source, { measure, relation }) =>
  source.maps.find((map) => map.measure === measure && map.relation === relation);

/** Fill a menu with the items' keys, and return the items that have the chosen one. */
function choose(id, items, keyOf, fallback, labelOf = keyOf) {
  const labels = new Map(items.map((item) => [keyOf(item), labelOf(item)]));
  const key = [wanted.get(id), fallback, ...labels.keys()].find((each) => labels.has(each));
  const kind = KINDS[id.slice(2)];
  if (kind && key && wanted.get(id) && key !== wanted.get(id)) {
    const whose = kind === "model" ? "This report" : `The ${id[0] === "a" ? "first" : "second"} choice`;
    standIns.push(`${whose} has no ${kind} “${wanted.get(id)}”, so “${labels.get(key)}” is shown.`);
  }
  byId(id).replaceChildren(...[...labels].map(([value, label]) => Object.assign(new Option(label, value), { dir: "auto" })));
  byId(id).value = key;
  byId(id).disabled = labels.size < 2;
  return items.filter((item) => keyOf(item) === key);
}

function chooseSource(side, usual) {
  const label = (each) => each.name + (each.isPeople ? " (people)" : "");
  let sources = choose(`${side}-model`, data.sources, (each) => each.id, usual.id, label);
  for (const key of ["condition", "temperature"]) {
    sources = choose(`${side}-${key}`, sources, (each) => each[key], usual[key], (each) => each[key] || "–");
  }
  return sources[0];
}

/** The people that a map is scored against. Where none saw its layout, another model that did. */
function partnerOf(source, map) {
  if (Number.isInteger(map?.people)) return data.sources[data.firstOfPeople + map.people];
  return data.sources.find((each) => each !== source && haveOneLayout(each, source)) ?? source;
}

function haveOneLayout(...sources) {
  const [first, second] = sources.map(({ layout }) => String([layout.reference, layout.top, cellsOf(layout)]));
  return first === second;
}

/** One map minus another, or why there is none. */
function difference(first, second) {
  if (!first || !second) return "That takes two maps.";
  if (first.layout.size !== second.layout.size) return "The two grids differ in size.";
  const isRating = first.scale === "rating";
  if (isRating !== (second.scale === "rating")) return "One is of ratings, and the other of shares.";
  const values = first.values.map((value, index) =>
    value === null || second.values[index] === null ? null : value - second.values[index]);
  return { ...first, values, scale: isRating ? "rating_difference" : "share_difference" };
}

function whyNot(source, map) {
  const why = source.source === "published" ? "The paper prints no such map of this model"
    : source.isPeople ? "This study of people has no such map" : "This condition did not ask for that";
  const others = source.maps.map(mapName).join("; ");
  return `${why}${map ? ` (${mapName(map)})` : ""}. ${others ? `It has: ${others}.` : "It has no maps."}`;
}

function update() {
  standIns = [];
  const a = chooseSource("a", data.sources[data.opening.source]);
  const [aMap] = choose("a-measure", a.maps, mapName, mapName(data.opening));
  const partner = partnerOf(a, aMap);
  const b = chooseSource("b", wanted.has("b-model") ? { ...a, id: partner.id } : partner);
  const [other] = choose("b-measure", [null, ...b.maps], (map) => (map ? mapName(map) : SAME));
  const bMap = other ?? (aMap && findMap(b, aMap));
  const cells = cellsOf(a.layout.size < b.layout.size ? b.layout : a.layout);
  const filled = cells.find((each) => aMap && valueAt(aMap, ...each) !== null) ?? cells[0];
  const [cell] = choose("cell", cells, (each) => cellName(...each), cellName(...filled));

  if (!haveOneLayout(a, b)) standIns.push("These two saw different layouts.");
  byId("notice").replaceChildren(...standIns.map((text) => element("p", "caution", text)));
  const gap = difference(aMap, bMap);
  showMap("a-map", titleOf(a, aMap), aMap ?? whyNot(a), cell);
  showMap("b-map", titleOf(b, bMap ?? aMap), bMap ?? whyNot(b, aMap), cell);
  showMap("difference", ["The first minus the second"], gap, cell, "difference");
  const bothOfOne = a.name === b.name;
  byId("values").replaceChildren(
    element("b", "", `Cell ${cellName(...cell)}. `),
    ...valueOf(bothOfOne ? "First" : a.name, aMap, cell), ...valueOf(bothOfOne ? "Second" : b.name, bMap, cell),
    gap.values ? `Difference: ${decimal(valueAt(gap, ...cell))}.` : "");
  showReplies("a-replies", a, aMap, cell);
  showReplies("b-replies", b, bMap, cell);
}

function whose({ name, isPeople, condition, temperature }) {
  const under = condition && `, “${condition}”`;
  return [named(name), isPeople ? ` (people)${under}` : `${under}, temperature ${temperature}`];
}

const titleOf = (source, map) => [...whose(source), element("small", "", map ? mapName(map) : "")];

/** `map` may be the reason why there is none. */
function showMap(id, title, map, cell, unit) {
  const body = map.values ? [drawMap(map, mapName(map), cell), drawKey(map.scale, unit)] : [element("p", "about", map)];
  byId(id).replaceChildren(element("figcaption", "", ...title), ...body);
}

function valueOf(name, map, cell) {
  const count = map?.counts?.[indexOf(map, ...cell)];
  const from = count ? ` (from ${count} ${count === 1 ? "reply" : "replies"})` : "";
  return [named(name), `: ${decimal(map ? valueAt(map, ...cell) : null)}${from}. `];
}

function showReplies(id, source, map, [x, y]) {
  if (source.isPeople || !map) return byId(id).replaceChildren();
  const tasks = map.tasks.filter(([, , cells]) => cells?.includes(indexOf(map, x, y)) ?? true);
  const found = tasks.map(([task, relation]) => [relation, source.cells[`${task}|${relation}|${x}|${y}`]]).filter(([, own]) => own);
  const parts = [element("h3", "", "Replies of ", ...whose(source))];
  if (!found.length) {
    const why = source.source === "published" ? "The paper prints maps, not replies."
      : tasks.length ? "There are none here." : "Neither relation is true here.";
    parts.push(element("p", "about", why));
  }
  for (const [relation, { prompt, replies, total }] of found) {
    if (replies.length < total) parts.push(element("p", "caution", `${replies.length} of its ${total} replies.`));
    if (prompt) {
      const summary = element("summary", "about", "The prompt of the first reply");
      parts.push(element("details", "", summary, quoted(prompt)));
    }
    parts.push(...replies.map((reply) => replyCard(relation, reply)));
  }
  byId(id).replaceChildren(...parts);
}

const quoted = (...text) => Object.assign(element("div", "quoted", ...text), { dir: "auto" });

function replyCard(relation, [objects, code, doubt, before, evidence, after]) {
  const marked = evidence && Object.assign(element("mark", "", evidence), { title: "The code came from here" });
  const about = element("div", "about", named(objects), relation && ` · “${relation}”`, ` · ${code}`);
  const doubted = doubt && element("p", "caution", `The coder doubts this: ${doubt}.`);
  return element("article", "", about, doubted, quoted(before, marked, after));
}

function writeAddress() {
  if (wanted.size) history.replaceState(null, "", `#${wanted}`);
}

function want(id, value) {
  wanted.set(id, value);
  writeAddress();
  update();
}

/** A link to a section has already scrolled there, and then gives the address back to the view. */
function readAddress() {
  const namesAView = location.hash.includes("=");
  if (namesAView) wanted = new URLSearchParams(location.hash.slice(1));
  writeAddress();
  update();
  if (namesAView) byId("explore").scrollIntoView();
}

byId("explore").addEventListener("change", ({ target }) => want(target.id, target.value));
byId("explore").addEventListener("click", ({ target }) => target.dataset.cell && want("cell", target.dataset.cell));
addEventListener("hashchange", readAddress);
addEventListener("pageshow", update);
readAddress();
