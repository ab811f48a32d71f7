// Plots, as SVG that is laid out for the width that it gets.

const CLOSED_FORMS = ["area", "outline", "patch"];
const POINT_FORMS = ["dots", "specks"];
const WORD_FORMS = ["text", "caption"];
/** Of a label, in pixels. The width is an estimate. */
const LETTER = { width: 6.2, height: 13 };

class Plot {
  /** `onPick` is called with the x that the pointer is pressed on or dragged to. */
  constructor(data, onPick) {
    this.data = data;
    this.drawing = svg("svg", { role: "img", "aria-label": data.title, height: data.height ?? 0 });
    this.cursor = svg("path", { class: "now" });
    this.element = html("figure", {}, html("figcaption", {}, data.title), this.drawing);
    whenSized(this.element, (width) => this.draw(width));
    const pick = (event) => {
      if (!onPick || !this.frame || event.buttons !== 1) return;
      const { left, right } = this.frame;
      const share =
        (event.clientX - this.drawing.getBoundingClientRect().x - left) / (right - left);
      const [low, high] = data.x.range;
      onPick(low + clamp(share, 0, 1) * (high - low));
    };
    this.element.addEventListener("pointerdown", pick);
    this.element.addEventListener("pointermove", pick);
  }

  /** Puts an upright line at `x`. */
  markAt(x) {
    this.marked = x;
    if (!this.frame || x === undefined) return;
    this.cursor.setAttribute(
      "d",
      `M${this.pixel([x, 0])[0]},${this.frame.top}V${this.frame.bottom}`,
    );
  }

  draw(width) {
    const { x, y, height, marks } = this.data;
    const span = ({ range: [low, high] }) => high - low;
    const [left, right, top] = [
      y.label || x.label ? 34 : 0,
      width - (x.label ? 14 : 0),
      y.label ? 20 : 2,
    ];
    const bottom = height
      ? height - (x.label ? 20 : 0)
      : top + ((right - left) * span(y)) / span(x);
    this.frame = { left, right, top, bottom };
    this.drawing.setAttribute("height", bottom + (x.label ? 20 : 2));

    const placed = marks.map((mark) => ({
      ...mark,
      at: unpackRows(mark.points).map((it) => this.pixel(it)),
    }));
    const shown = placed.filter(({ at }) => at.length > 0);
    // A nested drawing cuts off what leaves it. The margin keeps a dot on the edge whole.
    const box = [left - 5, top - 5, right - left + 10, bottom - top + 10];
    const inside = svg(
      "svg",
      { x: box[0], y: box[1], width: box[2], height: box[3], viewBox: box.join(" ") },
      shown.filter(({ form }) => !WORD_FORMS.includes(form)).map(pathOf),
    );
    this.drawing.replaceChildren(...this.axes(), inside, this.cursor, ...this.labels(shown));
    this.markAt(this.marked);
  }

  pixel([x, y]) {
    const { left, right, top, bottom } = this.frame;
    const share = (value, { range: [low, high] }) => (value - low) / (high - low);
    return [
      left + share(x, this.data.x) * (right - left),
      bottom - share(y, this.data.y) * (bottom - top),
    ];
  }

  axes() {
    const { left, right, top, bottom } = this.frame;
    const { x, y } = this.data;
    const grid = (d) => svg("path", { class: "grid", d });
    const upright = ticks(x, (right - left) / 48).flatMap(({ value, text }, index, all) => {
      const [at] = this.pixel([value, 0]);
      const unit = index === all.length - 1 && x.label !== "°" ? ` ${x.label}` : "";
      return [grid(`M${at},${top}V${bottom}`), textAt([at, bottom + 11], "middle", text + unit)];
    });
    const level = ticks(y, (bottom - top) / 34).flatMap(({ value, text }) => {
      const [, at] = this.pixel([0, value]);
      return [grid(`M${left},${at}H${right}`), textAt([left - 5, at], "end", text)];
    });
    return [...upright, ...level, textAt([left - 5, 6], "end", y.label === "°" ? "" : y.label)];
  }

  /** Each label beside a point takes the first free place round it, or is left to the tip. */
  labels(marks) {
    const { left, right, top, bottom } = this.frame;
    const boxAt = ([x, y], width) => ({ x, y, width });
    const widthOf = (label) => LETTER.width * label.length;
    const taken = marks.flatMap(({ form, at, label }) => {
      if (form === "text") return [boxAt(at[0], widthOf(label))];
      return form === "dots" ? at.map((point) => boxAt(point, 6)) : [];
    });
    const overlap = (a, b) =>
      Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < LETTER.height - 1;
    const isFree = (box) =>
      box.x - box.width / 2 >= left &&
      box.x + box.width / 2 <= right &&
      box.y === clamp(box.y, top, bottom) &&
      !taken.some((other) => overlap(box, other));

    return marks.flatMap(({ form, label, at: [[x, y]] }) => {
      if (!label) return [];
      if (form === "text") return [textAt([x, y], "middle", label)];
      const [width, up] = [widthOf(label), LETTER.height];
      const aside = width / 2 + (form === "caption" ? 3 : 8);
      const offsets = [
        [aside, 0],
        [-aside, 0],
        [0, -up],
        [0, up],
        [aside, -up],
        [-aside, -up],
        [aside, up],
        [-aside, up],
      ];
      const box = offsets.map(([dx, dy]) => boxAt([x + dx, y + dy], width)).find(isFree);
      if (!box) return [];
      taken.push(box);
      const side = Math.sign(box.x - x);
      return [
        textAt(
          [box.x - (side * width) / 2, box.y],
          ["end", "middle", "start"][side + 1],
          label,
          "label",
        ),
      ];
    });
  }
}

function pathOf({ form, ink, at, tip }) {
  const points = at.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`);
  const d = POINT_FORMS.includes(form)
    ? `M${points.join("h0M")}h0`
    : `M${points.join("L")}${CLOSED_FORMS.includes(form) ? "Z" : ""}`;
  return svg("path", { class: form, ink, d }, tip && svg("title", {}, tip));
}

function textAt([x, y], anchor, text, kind = "") {
  return svg(
    "text",
    { x, y, class: kind, "text-anchor": anchor, "dominant-baseline": "central" },
    text,
  );
}

/** At most about `most` round values along an axis. */
function ticks({ label, range: [low, high] }, most) {
  if (!label) return [];
  const isAngle = label === "°";
  const least = (high - low) / Math.max(most, 2);
  const step = isAngle ? ([45, 90].find((it) => it >= least) ?? 180) : roundStep(least);
  const first = Math.ceil(low / step - 1e-4);
  return Array.from({ length: Math.floor(high / step + 1e-4) - first + 1 }, (_, index) => {
    const value = (first + index) * step;
    return { value, text: `${Number(value.toPrecision(4))}${isAngle ? "°" : ""}` };
  });
}

/** Groups of plots side by side. */
function plotsOf(groups) {
  const columns = groups.map((plots) =>
    html(
      "div",
      {},
      plots.map((plot) => new Plot(plot).element),
    ),
  );
  return html("div", { class: groups.length > 3 ? "plots many" : "plots" }, columns);
}
