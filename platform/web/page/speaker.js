// Plays each step's sound, with no clicks.
//
// A step becomes a buffer that starts on the very sample at which the last one ends. That needs no
// AudioWorklet, which a page served over plain HTTP is not given. Three things could still click:
//  - The speaker's clock is not the monitor's, so the queue drifts. While it is too long or short,
//    steps are squeezed or stretched by a few samples, which is too little to hear.
//  - The game stands still, or is late. So the queue always ends with a tail that fades out, which
//    the next step cancels, and sound that starts again fades in.
//  - The device is too slow for a short queue. So each time that it runs dry, it gets longer.

const RATE = 48000; // KWR_SAMPLE_RATE
export const STEP_FRAMES = RATE / 60;

// All in frames of sound.
const FADE = 240;
const MOST_CORRECTION = 3;
const SHORTEST_QUEUE = 3 * STEP_FRAMES;
const LONGEST_QUEUE = 9 * STEP_FRAMES;

export class Speaker {
  #context;
  /** @type {AudioBufferSourceNode | null} */
  #tail = null;
  #end = -Infinity; // Of the queue, by the context's clock.
  #wanted = SHORTEST_QUEUE;
  #average = SHORTEST_QUEUE;
  #correction = 0;

  /** @param {BaseAudioContext} context At `RATE`. */
  constructor(context) {
    this.#context = context;
  }

  /** Null in a browser that has no sound. */
  static open() {
    try {
      return new Speaker(new AudioContext({ sampleRate: RATE }));
    } catch {
      return null;
    }
  }

  /** Browsers keep a page silent until it has had a click, a touch or a key. */
  get isAllowed() {
    return this.#context.state === 'running';
  }

  allow() {
    if (!this.isAllowed && this.#context instanceof AudioContext)
      this.#context.resume().catch(() => {});
  }

  /** The gap that follows is meant, so it is no reason for a longer queue. */
  rest() {
    this.#tail = null;
  }

  /** @param {Int16Array} samples A step's, left and right in turn. */
  play(samples) {
    const now = Math.ceil(this.#context.currentTime * RATE);
    const queued = this.#end - now;
    // What the browser mixes in one go, by which its clock may be behind.
    const mixing = this.#context instanceof AudioContext ? this.#context.baseLatency * RATE : 0;
    const margin = Math.ceil(mixing) + 128;

    if (this.#tail && queued < margin)
      this.#wanted = Math.min(this.#wanted + STEP_FRAMES, LONGEST_QUEUE);
    const wanted = this.#wanted + margin;
    if (queued < margin || queued > wanted + LONGEST_QUEUE) this.rest();

    const starts = !this.#tail;
    if (starts && queued + FADE > wanted) return;
    if (starts) {
      this.#end = now + wanted;
      this.#average = wanted;
      this.#correction = 0;
    } else {
      this.#tail?.disconnect();
      this.#steer(queued, wanted);
    }
    this.#queue(this.#resample(samples, STEP_FRAMES + this.#correction, starts));
  }

  /**
   * @param {number} queued
   * @param {number} wanted
   */
  #steer(queued, wanted) {
    this.#average += (queued - this.#average) / 32;
    const lacking = wanted - this.#average;
    if (Math.abs(lacking) > STEP_FRAMES / 2)
      this.#correction = MOST_CORRECTION * Math.sign(lacking);
    else if (lacking * this.#correction < 0) this.#correction = 0;
  }

  /**
   * The first and last samples stay as they are, so steps still join.
   * @param {Int16Array} samples
   * @param {number} length
   * @param {boolean} fadesIn
   */
  #resample(samples, length, fadesIn) {
    const buffer = this.#context.createBuffer(2, length, RATE);
    for (const side of [0, 1]) {
      const out = buffer.getChannelData(side);
      for (let i = 0; i < length; i++) {
        const at = (i * (STEP_FRAMES - 1)) / (length - 1);
        const from = Math.min(Math.floor(at), STEP_FRAMES - 2);
        const a = samples[2 * from + side];
        const b = samples[2 * from + 2 + side];
        out[i] = ((a + (b - a) * (at - from)) / 32768) * (fadesIn && i < FADE ? i / FADE : 1);
      }
    }
    return buffer;
  }

  /** @param {AudioBuffer} buffer */
  #queue(buffer) {
    this.#playAtEnd(buffer);
    this.#end += buffer.length;

    const tail = this.#context.createBuffer(2, FADE, RATE);
    for (const side of [0, 1]) {
      const last = buffer.getChannelData(side)[buffer.length - 1];
      const out = tail.getChannelData(side);
      for (let i = 0; i < FADE; i++) out[i] = last * (1 - (i + 1) / FADE);
    }
    this.#tail = this.#playAtEnd(tail);
  }

  /** @param {AudioBuffer} buffer */
  #playAtEnd(buffer) {
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#end / RATE);
    return source;
  }
}
