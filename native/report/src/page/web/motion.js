// A take's poses. A pose has a matrix for each carrier: four columns of three numbers.

const MATRIX = 12;

class Motion {
  constructor({ times_s, poses }) {
    this.times = times_s;
    this.numbers = unpack(poses);
    this.poseLength = this.numbers.length / times_s.length;
    this.duration = times_s.at(-1);
  }

  poseOf(moment) {
    return this.numbers.subarray(moment * this.poseLength, (moment + 1) * this.poseLength);
  }

  poseAt(time) {
    const next = this.times.findIndex((later) => later > time);
    if (next <= 0) return this.poseOf(next === 0 ? 0 : this.times.length - 1);
    const share = (time - this.times[next - 1]) / (this.times[next] - this.times[next - 1]);
    const to = this.poseOf(next);
    return this.poseOf(next - 1).map((from, index) => from + share * (to[index] - from));
  }

  /** At both times, and at each stored moment between them. */
  posesBetween(start, end) {
    const inner = this.times.flatMap((time, moment) =>
      start < time && time < end ? [this.poseOf(moment)] : [],
    );
    return [this.poseAt(start), ...inner, this.poseAt(end)];
  }
}

/** Where a pose's carrier takes a point. */
function carried(pose, carrier, [x, y, z]) {
  const at = MATRIX * carrier;
  const along = (axis) =>
    pose[at + axis] * x + pose[at + 3 + axis] * y + pose[at + 6 + axis] * z + pose[at + 9 + axis];
  return [along(0), along(1), along(2)];
}
