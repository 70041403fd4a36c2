// Two maps side by side. `wanted` holds the reader's choices, and is kept in the address. Where a
// model lacks one of them, another stands in, and the choice comes back with a model that has it.

const SAME = "same as the first";
let wanted = new URLSearchParams();

/** Fill a menu with the items' keys, and return the items that have the chosen one. */
function choose(id, items, keyOf, fallback, labelOf = keyOf) {
  const labels = new Map(items.map((item) => [keyOf(item), labelOf(item)]));
  const key = [wanted.get(id), fallback, ...labels.keys()].find((each) => labels.has(each));
  // The marks around a label keep its direction its own.
  byId(id).replaceChildren(...[...labels].map(([value, label]) => new Option(`\u2068${label}\u2069`, value)));
  byId(id).value = key;
  byId(id).disabled = labels.size < 2;
  return items.filter((item) => keyOf(item) === key);
}

function chooseSource(side, usual) {
  const label = (each) => (each.isPeople ? `People: ${each.name}` : each.name);
  let sources = choose(`${side}-model`, data.sources, (each) => each.id, usual.id, label);
  for (const key of ["condition", "temperature"]) {
    sources = choose(`${side}-${key}`, sources, (each) => each[key], usual[key], (each) => each[key] || "–");
  }
  return sources[0];
}

function update() {
  const opening = data.sources[data.opening.source];
  const a = chooseSource("a", opening);
  const [aMap] = choose("a-measure", a.maps, mapName, mapName(data.opening));
  const usual = (aMap && peopleFor(aMap.measure)) ?? data.sources.at(-1);
  const b = chooseSource("b", { ...a, id: usual.id });
  const [other] = choose("b-measure", [null, ...b.maps], (map) => (map ? mapName(map) : SAME));
  const bMap = other ?? (aMap && findMap(b, aMap));
  const cells = cellsOf(a.layout.size < b.layout.size ? b.layout : a.layout);
  const filled = cells.find((each) => aMap && valueAt(aMap, ...each) !== null) ?? cells[0];
  const [cell] = choose("cell", cells, (each) => cellName(...each), cellName(...filled));

  const gap = difference(aMap, bMap);
  showMap("a-map", titleOf(a, aMap), aMap, cell, "It has no maps.");
  showMap("b-map", titleOf(b, bMap ?? aMap), bMap, cell, "There is no such map.");
  showMap("difference", ["The first minus the second"], gap, cell, "These two cannot be subtracted.");
  byId("values").replaceChildren(
    element("b", "", `Cell ${cellName(...cell)}. `),
    ...valueOf(a, aMap, cell), ...valueOf(b, bMap, cell),
    gap ? `Difference: ${decimal(valueAt(gap, ...cell))}.` : "");
  showReplies("a-replies", a, aMap, cell);
  showReplies("b-replies", b, bMap, cell);
}

function titleOf(source, map) {
  const whose = source.isPeople
    ? ["People (", named(source.name), ")"]
    : [named(source.name), `, “${source.condition}”, temperature ${source.temperature}`];
  return [...whose, element("small", "", map ? mapName(map) : "")];
}

function showMap(id, title, map, cell, otherwise) {
  const body = map ? [drawMap(map, cell), drawKey(map)] : [element("p", "about", otherwise)];
  byId(id).replaceChildren(element("figcaption", "", ...title), ...body);
}

function valueOf(source, map, cell) {
  const count = map?.counts?.[indexOf(map, ...cell)];
  const from = count ? ` (from ${count} ${count === 1 ? "reply" : "replies"})` : "";
  return [named(source.name), `: ${decimal(map ? valueAt(map, ...cell) : null)}${from}. `];
}

function showReplies(id, source, map, [x, y]) {
  if (source.isPeople || !map) return byId(id).replaceChildren();
  const found = map.tasks.map((task) => source.cells[`${task}|${x}|${y}`]).filter(Boolean);
  const parts = [element("h3", "", "Replies of ", named(source.name))];
  if (!found.length) {
    const why = source.source === "published" ? "The paper prints maps, not replies." : "There are none here.";
    parts.push(element("p", "about", why));
  }
  for (const { prompt, replies, total } of found) {
    if (replies.length < total) parts.push(element("p", "caution", `${replies.length} of its ${total} replies.`));
    if (prompt) {
      const summary = element("summary", "about", "The prompt of the first reply");
      parts.push(element("details", "", summary, quoted(prompt)));
    }
    parts.push(...replies.map(replyCard));
  }
  byId(id).replaceChildren(...parts);
}

const quoted = (...text) => Object.assign(element("div", "quoted", ...text), { dir: "auto" });

function replyCard([objects, code, before, evidence, after]) {
  const marked = evidence && Object.assign(element("mark", "", evidence), { title: "The code came from here" });
  return element("article", "", element("div", "about", named(objects), ` · ${code}`), quoted(before, marked, after));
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
  if (location.hash.includes("=")) wanted = new URLSearchParams(location.hash.slice(1));
  writeAddress();
  update();
}

byId("explore").addEventListener("change", ({ target }) => want(target.id, target.value));
byId("explore").addEventListener("click", ({ target }) => target.dataset.cell && want("cell", target.dataset.cell));
addEventListener("hashchange", readAddress);
addEventListener("pageshow", update);
readAddress();
if (wanted.size) byId("explore").scrollIntoView();
