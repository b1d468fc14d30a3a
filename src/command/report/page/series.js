// SPDX-License-Identifier: MIT
// A window's frames, as series.c packs them. A missing number is NaN.

const EXPONENT_BIAS = 400;

async function inflate(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Numbers are worked out when they are asked for: most counters never get a chart.
class Column {
  static async unpack(packed, count) {
    return (
      packed && Object.assign(new Column(), packed, {count, bytes: await inflate(packed.bytes)})
    );
  }

  code(index) {
    let code = 0;
    for (let at = this.bytes.length - this.count + index; at >= 0; at -= this.count)
      code = 256 * code + this.bytes[at];
    return code ? code - 1 + this.lowest : NaN;
  }

  at(index) {
    const code = this.code(index);
    if (!this.digits || !code) return code * (this.step || 1);
    const span = 2 * 10 ** this.digits;
    return (code % span) * 10 ** (Math.floor(Math.abs(code) / span) - EXPONENT_BIAS);
  }

  get all() {
    if (!this.numbers) {
      this.numbers = new Float64Array(this.count);
      for (let i = 0; i < this.count; i++)
        this.numbers[i] = this.delta ? (this.numbers[i - 1] ?? 0) + (this.at(i) || 0) : this.at(i);
    }
    return this.numbers;
  }
}

async function unpackSeries(series) {
  const unpack = async (owner, key) => (owner[key] = await Column.unpack(owner[key], series.count));

  Object.assign(series.duration, {name: "frame time", unit: "ns"});
  await Promise.all([
    ...["frames", "times", "probe_times"].map(key => unpack(series, key)),
    ...[series.duration, ...series.counters].flatMap(figure =>
      ["values", "usual", "peaks"].map(key => unpack(figure, key)),
    ),
  ]);
  return Object.assign(series, {frames: series.frames.all, times: series.times.all});
}

// The index of the first of these rising numbers that is `value` or more.
function firstFrom(numbers, value) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = numbers[middle] < value ? [middle + 1, high] : [low, middle];
  }
  return low;
}

function quantile(numbers, share) {
  const sorted = Float64Array.from(numbers)
    .filter(number => !Number.isNaN(number))
    .sort();
  return sorted[Math.max(Math.ceil(share * sorted.length) - 1, 0)] ?? NaN;
}

const thinningNote = series =>
  series.frames_per_point === 1
    ? ""
    : `There are too many frames to keep each: a point is the slowest of ` +
      `${quantity(series.frames_per_point)}, and a counter's chart has their peak. ` +
      `--from and --to give every frame of a part.`;
