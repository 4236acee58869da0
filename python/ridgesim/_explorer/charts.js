// Draws Vega-Lite charts, and changes only their data while their templates stay the same.
export function render({ model, el }) {
  const drawn = new Map();
  let busy = false;
  let stale = false;

  function boxOf(name) {
    const known = el.querySelector(`[data-chart=${name}]`);
    const box = known ?? el.appendChild(document.createElement("div"));
    box.dataset.chart = name;
    return box;
  }

  async function embed(name, { template, tables, values }) {
    drawn.get(name)?.view.finalize();
    const spec = JSON.parse(model.templates[name]);
    spec.datasets = { ...spec.datasets, ...structuredClone(tables) };
    spec.params = Object.entries(values).map(([name, value]) => ({ name, value }));
    spec.autosize = { type: "pad", resize: true };
    delete spec.$schema;
    const options = { actions: false, mode: "vega-lite", renderer: "svg" };
    const { view } = await window.vegaEmbed(boxOf(name), spec, options);
    view.addEventListener("click", (_, item) => {
      if (item?.datum?.row !== undefined) model.send_msg(item.datum.row);
    });
    drawn.set(name, { view, template });
  }

  async function update(name, contents) {
    if (typeof contents === "string") return void (boxOf(name).innerHTML = contents);
    const own = drawn.get(name);
    if (own?.template !== contents.template) return embed(name, contents);
    const text = JSON.stringify(contents);
    if (own.text === text) return;
    own.text = text;
    for (const [table, rows] of Object.entries(contents.tables)) own.view.data(table, rows);
    for (const [value, now] of Object.entries(contents.values)) own.view.signal(value, now);
    await own.view.runAsync();
  }

  // Changes that arrive while it draws are merged, so that a drag never queues up.
  async function draw() {
    stale = true;
    if (busy) return;
    busy = true;
    try {
      while (stale) {
        stale = false;
        for (const [name, contents] of Object.entries(JSON.parse(model.contents)))
          await update(name, contents);
      }
      el.dispatchEvent(new Event("ridgesim-drawn", { bubbles: true, composed: true }));
    } finally {
      busy = false;
    }
  }

  el.className = "charts";
  model.on("contents", draw);
  model.on("remove", () => drawn.forEach(({ view }) => view.finalize()));
  draw();
}
