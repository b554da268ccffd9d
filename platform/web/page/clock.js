// Sixty steps a second, as evenly as the monitor allows.
//
// Time is counted in quarters of a step, of which a frame at 30, 60, 120 or 240 Hz has a whole
// number. What rounding leaves over is carried until it is nearly a quarter itself, so jitter in
// the browser's timestamps never moves a step to another frame, and no time is lost.

const QUARTER_MILLISECONDS = 1000 / 240;
const MOST_STEPS_AT_ONCE = 6;

export class Clock {
  #last = -Infinity;
  #quarters = 0;
  #carried = 0;

  /**
   * How many steps are due in the frame that begins at this time.
   * @param {number} now In milliseconds.
   */
  take(now) {
    const passed = (now - this.#last) / QUARTER_MILLISECONDS;
    this.#last = now;

    // After a stall the game goes on from where it was, and does not race to catch up.
    if (passed > 4 * MOST_STEPS_AT_ONCE + 1) {
      this.#quarters = 2;
      this.#carried = 0;
      return 1;
    }

    let whole = Math.round(passed);
    const over = this.#carried + passed - whole;
    if (Math.abs(over) > 0.75) whole = Math.max(0, whole + Math.sign(over));
    this.#carried += passed - whole;

    const steps = Math.floor((this.#quarters + whole) / 4);
    this.#quarters = (this.#quarters + whole) % 4;
    return steps;
  }
}
