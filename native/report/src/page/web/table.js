// Tables.

/** `showTake` is called with the take of a cell that is clicked. */
function tableOf({ headings, rows }, showTake) {
  const aligned = headings.map((heading) => ({ class: heading.startsWith(">") ? "right" : "" }));
  const head = headings.map((text, column) => html("th", aligned[column], text.replace(/^>/, "")));
  const cellOf = ({ text, bar, take }, column) => {
    const link = () => html("button", { onclick: () => showTake(take) }, text);
    const words = text && html("span", {}, take === undefined ? text : link());
    return html("td", aligned[column], words, bar && barOf(bar));
  };
  const body = rows.map((cells) => html("tr", {}, cells.map(cellOf)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
  return html("div", { class: "table" }, table);
}

function barOf(stretches) {
  const stretchOf = ([ink, share]) => html("span", { ink, style: `width: ${100 * share}%` });
  return html("div", { class: "bar" }, stretches.map(stretchOf));
}
