// Lays the report out: the verdict first, then a section for each system.

const SIGNS = { good: "✓ Good", note: "Not judged", fix: "Needs work" };

function headerOf({ title, subtitle, verdict, remarks, sections }) {
  const named = (name, list) => list.map((remark) => ({ name, ...remark }));
  const all = [...named("Model", remarks), ...sections.flatMap((it) => named(it.name, it.remarks))];
  const [fixes, notes] = ["fix", "note"].map((level) =>
    all.filter((remark) => remark.level === level),
  );
  const names = html("div", {}, html("h1", {}, title), html("p", { class: "soft" }, subtitle));
  const judgement = html("p", { class: `verdict ${verdict.level}` }, verdict.text);
  return html(
    "header",
    {},
    html(
      "div",
      { class: "row apart" },
      names,
      html("div", { class: "row" }, judgement, themeButton()),
    ),
    html("nav", { class: "tiles" }, sections.map(tileOf)),
    fixes.length > 0 &&
      html("div", { class: "card" }, html("h3", {}, "What to fix"), remarksOf(fixes)),
    notes.length > 0 &&
      html(
        "details",
        { class: "card", ...(notes.length <= 3 && { open: "" }) },
        html("summary", {}, `Worth knowing (${notes.length})`),
        remarksOf(notes),
      ),
  );
}

function tileOf({ name, level, headline, cards }) {
  return html(
    "a",
    { class: `card tile ${level}`, ...(cards.length > 0 && { href: `#${name}` }) },
    html(
      "div",
      { class: "row apart" },
      html("h3", {}, name),
      html("span", { class: "sign" }, SIGNS[level]),
    ),
    html("strong", {}, headline.figure),
    html("span", {}, headline.meaning),
    html("span", { class: "source" }, headline.source),
  );
}

function remarksOf(remarks) {
  const itemOf = ({ name, level, text, code }) =>
    html(
      "li",
      { class: level },
      html("b", {}, name),
      html("span", {}, text, code && html("code", {}, code)),
    );
  return html("ul", { class: "remarks" }, remarks.map(itemOf));
}

function sectionOf({ name, cards }) {
  let player;
  const showTake = (take) => {
    player.show(take);
    player.element.scrollIntoView({ block: "center" });
  };
  const contentOf = ({ table, plots, scene }) => {
    if (!scene) return table ? tableOf(table, showTake) : plotsOf(plots);
    player = new Player(scene);
    return player.element;
  };
  const elements = cards.map((card) => cardOf(card, contentOf(card)));
  return html(
    "section",
    { id: name },
    html("h2", {}, name),
    html("div", { class: "cards" }, elements),
  );
}

function cardOf({ title, note, source, size, legend }, content) {
  content.classList.add("content");
  const keys = legend.map(([ink, name]) => html("li", { ink }, name));
  const where = html("p", { class: "source" }, source);
  const rest = [
    content,
    keys.length > 0 && html("ul", { class: "row legend" }, keys),
    note && html("p", { class: "soft" }, note),
  ];
  return size === "folded"
    ? html("details", { class: "card" }, html("summary", {}, title), rest, where)
    : html(
        "div",
        { class: `card ${size}` },
        html("div", { class: "row apart" }, html("h3", {}, title), where),
        rest,
      );
}

function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const announce = () => document.dispatchEvent(new Event("themechange"));
  system.addEventListener("change", announce);
  const onclick = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : system.matches;
    dataset.theme = isDark ? "light" : "dark";
    announce();
  };
  return html("button", { onclick, title: "Light or dark", "aria-label": "Light or dark" }, "◐");
}

const report = JSON.parse(document.getElementById("data").textContent);
document.title = `${report.title} · RigForge`;
document.body.append(
  headerOf(report),
  html("main", {}, report.sections.filter(({ cards }) => cards.length > 0).map(sectionOf)),
  html(
    "footer",
    { class: "source" },
    `Made by RigForge ${report.version}. Drag a scene to turn it, and point at a mark for its figures.`,
  ),
);
