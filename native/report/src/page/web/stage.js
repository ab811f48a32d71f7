// The canvas on which a scene is drawn, with the buttons that turn it and switch its layers.

const SKIN_LAYER = "Skin";
/** Poses of a take that decide how it is framed. */
const FRAMING_POSES = 16;

class Stage {
  constructor(scene) {
    this.scene = scene;
    this.parts = scene.skin.map((part) => new Part(part));
    this.shapes = scene.shapes.map((shape) => ({ ...shape, points: unpackRows(shape.points) }));
    this.camera = new Camera(scene.ahead);
    this.hiddenLayers = new Set();
    this.canvas = html("canvas", {
      role: "img",
      "aria-label": "The scene. Drag to turn it",
      onpointerdown: (event) => this.canvas.setPointerCapture(event.pointerId),
      onpointermove: ({ buttons, movementX, movementY }) => {
        if (buttons === 1)
          this.look(this.camera.turn - movementX / 2, this.camera.tilt + movementY / 2);
      },
    });
    this.element = html(
      "div",
      { class: "stage" },
      this.canvas,
      this.viewButtons(),
      this.layerSwitches(),
    );
    whenSized(this.canvas, (width) => this.resize(width, this.canvas.clientHeight));
    document.addEventListener("themechange", () => this.recolour());
  }

  viewButtons() {
    const button = ([name, view]) => html("button", { onclick: () => this.look(...view) }, name);
    return html("div", { class: "row views" }, Object.entries(VIEWS).map(button));
  }

  layerSwitches() {
    const layers = new Map(this.parts.length > 0 ? [[SKIN_LAYER, "grey"]] : []);
    for (const { layer, ink } of this.shapes) layers.set(layer, ink);
    const switchOf = ([layer, ink]) => {
      const onchange = ({ target }) => {
        this.hiddenLayers[target.checked ? "delete" : "add"](layer);
        this.draw();
      };
      return html(
        "label",
        { ink },
        html("input", { type: "checkbox", checked: "", onchange }),
        layer,
      );
    };
    return html("div", { class: "row layers" }, [...layers].map(switchOf));
  }

  setTake(take, motion) {
    [this.take, this.motion] = [take, motion];
    this.shownParts = this.parts.filter((_, index) => !take.hidden_parts.includes(index));
    this.shownShapes = this.shapes.filter((_, index) => !take.hidden_shapes.includes(index));
    const ballsOf = (shapes, pose) =>
      shapes.flatMap(({ carrier, points, radius }) =>
        points.map((point) => [carried(pose, carrier, point), radius]),
      );
    const count = motion.duration > 0 ? FRAMING_POSES : 1;
    const poses = Array.from({ length: count }, (_, index) =>
      motion.poseAt((motion.duration * index) / Math.max(count - 1, 1)),
    );
    this.balls = poses.flatMap((pose) => [
      ...ballsOf(
        this.shownShapes.filter((shape) => !shape.is_backdrop || this.parts.length > 0),
        pose,
      ),
      ...this.shownParts.flatMap((part) => part.somePoints(pose, 100).map((point) => [point, 0])),
    ]);
    const swept = take.sweeps.flatMap(({ shapes, start_s, end_s }) =>
      motion.posesBetween(start_s, end_s).flatMap((pose) =>
        ballsOf(
          shapes.map((it) => this.shapes[it]),
          pose,
        ),
      ),
    );
    this.balls = this.balls.concat(swept);
    if (!this.isTurnedByHand) this.camera.lookAcross(swept.length > 0 ? swept : this.balls);
    this.bounds = [0, 1, 2].map((axis) => extent(this.balls.map(([point]) => point[axis])));
    this.isFramed = false;
  }

  setTime(time) {
    this.time = time;
    this.draw();
  }

  look(turn, tilt) {
    this.camera.look(turn, tilt);
    this.isTurnedByHand = true;
    this.isFramed = false;
    this.draw();
  }

  resize(width, height) {
    const fineness = Math.max(FINENESS, devicePixelRatio);
    Object.assign(this, { width, height, picture: new Picture(width, height), isFramed: false });
    Object.assign(this.canvas, { width: fineness * width, height: fineness * height });
    this.canvas.getContext("2d").scale(fineness, fineness);
    this.recolour();
  }

  /** A canvas cannot use the style sheet's colours by name. */
  recolour() {
    const names = ["skin", "prop", "grey", "blue", "teal", "violet", "orange", "amber", "red"];
    const colourOf = (name) => {
      this.canvas.style.color = `var(--${name})`;
      return [name, getComputedStyle(this.canvas).color.match(/\d+/g).slice(0, 3).map(Number)];
    };
    this.inks = Object.fromEntries(names.map(colourOf));
    this.draw();
  }

  draw() {
    const { take, motion, time, camera, width, height, hiddenLayers } = this;
    if (!this.picture) return;
    if (!this.isFramed) camera.frame(this.balls, width, height);
    this.isFramed = true;
    const context = this.canvas.getContext("2d");
    const [pen, pose] = [new Pen(context, camera, this.inks), motion.poseAt(time)];
    const isOn = ({ layer }) => !hiddenLayers.has(layer);
    context.clearRect(0, 0, width, height);

    const [x, y, z] = this.bounds;
    const side = pen.floor(
      [x.middle, z.middle],
      this.scene.floor_m,
      0.9 * Math.max(x.length, y.length, z.length),
    );
    if (this.shownParts.length > 0 && !hiddenLayers.has(SKIN_LAYER)) {
      context.drawImage(
        this.picture.of(this.shownParts, pose, camera, this.inks),
        0,
        0,
        width,
        height,
      );
    }
    for (const { shapes, ink, start_s, end_s } of take.sweeps) {
      const swept = shapes.map((index) => this.shapes[index]).filter(isOn);
      pen.sweep(swept, motion.posesBetween(start_s, end_s), ink, 0.1);
      if (time > start_s)
        pen.sweep(swept, motion.posesBetween(start_s, Math.min(time, end_s)), ink, 0.24);
    }
    const [whole, past] = [motion.duration, time].map((end) =>
      take.trails.length > 0 ? motion.posesBetween(0, end) : [],
    );
    for (const trail of take.trails.filter(isOn)) {
      const strength = Math.min(1, 3 / trail.width);
      pen.trail(trail, whole, 0.3 * strength, trail.width);
      pen.trail(trail, past, strength, trail.width);
    }
    const live = take.sweeps.filter(({ start_s, end_s }) => start_s <= time && time < end_s);
    const liveShapes = live.flatMap(({ shapes }) => shapes.map((index) => this.shapes[index]));
    for (const shape of this.shownShapes.filter(isOn)) {
      pen.shape(shape, pose, liveShapes.includes(shape) ? 1.25 : shape.is_backdrop ? 0.7 : 1);
    }

    Object.assign(context, {
      font: "11px system-ui",
      textAlign: "right",
      fillStyle: `rgb(${this.inks.grey})`,
    });
    context.fillText(`squares of ${Number(side.toPrecision(2))} m`, width - 10, height - 12);
  }
}
