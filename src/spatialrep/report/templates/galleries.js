// Tables of maps, with a row for people and for each model. Each is drawn when it is first seen.

function drawGallery(gallery) {
  const { measures, minusPeople, model, condition, temperature } = JSON.parse(gallery.dataset.maps);
  delete gallery.dataset.maps;
  const groups = data.sources.filter((each) =>
    !each.isPeople && each.condition === condition && each.temperature === temperature
    && (model === undefined || each.name === model));
  const ofPeople = (column) => findMap(peopleFor(column.measure), column);
  for (const measure of measures) {
    const everyMap = (condition === null ? [peopleFor(measure)] : groups).flatMap((each) => each.maps);
    const own = everyMap.filter((map) => map.measure === measure);
    const columns = [...new Map(own.map((map) => [map.relation, map])).values()];
    const rows = groups.map((group) => [
      named(group.name),
      columns.map((column) => {
        const map = findMap(group, column);
        return minusPeople ? difference(map, ofPeople(column)) : map;
      }),
    ]);
    if (!minusPeople) rows.unshift(["People", columns.map(ofPeople)]);
    const filled = rows.filter(([, maps]) => maps.some(Boolean));
    if (filled.length) gallery.append(mapTable(measure, columns, filled));
  }
  if (!gallery.children.length) gallery.append(element("p", "about", "The study has no such maps."));
}

function mapTable(measure, columns, rows) {
  const table = element("div", "map-table", element("h4", "", data.measures[measure].name));
  table.style.setProperty("--columns", Math.min(columns.length, 5));
  for (const [label, maps] of rows) {
    const drawn = maps.map((map, index) =>
      element("div", "", element("small", "", columns[index].relation.replace(/^any$/, "")),
        map ? drawMap(map) : element("small", "", "no map")));
    table.append(element("div", "map-row", element("b", "", label), ...drawn));
  }
  table.append(drawKey(rows[0][1].find(Boolean)));
  return table;
}

function drawOpenGalleries() {
  for (const gallery of document.querySelectorAll("[data-maps]")) {
    if (!gallery.closest("details:not([open])")) drawGallery(gallery);
  }
}

document.addEventListener("toggle", drawOpenGalleries, true);
drawOpenGalleries();

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  drawOpenGalleries();
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});
