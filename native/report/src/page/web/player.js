// A scene with its takes, its slider and its plot.

/** Blows are too quick to judge at their own speed, so the slowest comes first. */
const SPEEDS = { "¼×": 0.25, "½×": 0.5, "1×": 1 };

class Player {
  constructor(scene) {
    this.takes = scene.takes;
    this.stage = new Stage(scene);
    this.phase = html("div", { class: "phase" });
    this.stage.element.append(this.phase);

    const options = this.takes.map(({ name }) => html("option", {}, name));
    this.picker = html(
      "select",
      { "aria-label": "Shown", onchange: () => this.show(this.picker.selectedIndex) },
      options,
    );
    this.button = html(
      "button",
      { onclick: () => (this.isPlaying ? this.pause() : this.play()) },
      "Play",
    );
    const oninput = () => this.scrub(this.slider.valueAsNumber);
    this.slider = html("input", { type: "range", step: "any", "aria-label": "Time", oninput });
    this.clock = html("output", {});
    const speeds = Object.entries(SPEEDS).map(([name, value]) => html("option", { value }, name));
    this.speed = html("select", { "aria-label": "Speed", class: "speed" }, speeds);
    this.transport = html(
      "div",
      { class: "transport" },
      this.button,
      this.slider,
      this.clock,
      this.speed,
    );
    this.side = html("div", { class: "side" });
    this.element = html("div", { class: "player" }, this.stage.element, this.side);
    this.show(0);
  }

  show(index) {
    this.take = this.takes[index];
    const { plot, facts, opens_at_s } = this.take;
    this.motion = new Motion(this.take);
    this.plot = plot && new Plot(plot, (time) => this.scrub(time));
    this.picker.selectedIndex = index;
    this.slider.max = this.motion.duration;

    const moves = this.motion.duration > 0;
    const factOf = ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
    const hasPicker = moves || this.takes.length > 1;
    if (hasPicker && !this.picker.parentNode) this.side.append(this.picker);
    // The picker stays where it is, and so keeps the keyboard.
    for (const child of [...this.side.children]) if (child !== this.picker) child.remove();
    const figures = facts.length > 0 && html("dl", { class: "facts" }, facts.map(factOf));
    this.side.append(...[moves && this.transport, this.plot?.element, figures].filter(Boolean));
    this.element.classList.toggle("still", !moves);
    this.stage.setTake(this.take, this.motion);
    this.setTime(opens_at_s);
  }

  setTime(time) {
    this.time = time;
    this.slider.value = time;
    this.clock.textContent = `${time.toFixed(3)} s`;
    this.phase.textContent = this.take.phases.findLast(([from]) => from <= time)?.[1] ?? "";
    this.plot?.markAt(time);
    this.stage.setTime(time);
  }

  scrub(time) {
    this.pause();
    this.setTime(time);
  }

  play() {
    this.isPlaying = true;
    this.button.textContent = "Pause";
    let last;
    const step = (now) => {
      const passed = ((now - (last ?? now)) / 1000) * Number(this.speed.value);
      last = now;
      this.setTime((this.time + passed) % this.motion.duration || 0);
      this.nextFrame = requestAnimationFrame(step);
    };
    this.nextFrame = requestAnimationFrame(step);
  }

  pause() {
    this.isPlaying = false;
    this.button.textContent = "Play";
    cancelAnimationFrame(this.nextFrame);
  }
}
