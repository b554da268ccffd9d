// A gamepad for a browser, where there is no kernel to make one. With umockdev's library loaded,
// Chromium finds its devices in a folder of ours, and reads the kernel's joystick events from a pipe.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

const INPUT = 'sys/devices/virtual/input/input0';
const FILES = {
  [`${INPUT}/uevent`]: 'ID_INPUT=1\nID_INPUT_JOYSTICK=1\n',
  [`${INPUT}/name`]: 'Microsoft X-Box 360 pad\n',
  [`${INPUT}/id/vendor`]: '045e\n',
  [`${INPUT}/id/product`]: '028e\n',
  [`${INPUT}/id/version`]: '0114\n',
  [`${INPUT}/js0/uevent`]:
    'MAJOR=13\nMINOR=0\nDEVNAME=input/js0\nID_INPUT=1\nID_INPUT_JOYSTICK=1\n',
  [`${INPUT}/js0/dev`]: '13:0\n',
};
const LINKS = {
  [`${INPUT}/subsystem`]: 'sys/class/input',
  [`${INPUT}/js0/subsystem`]: 'sys/class/input',
  'sys/class/input/input0': INPUT,
  'sys/class/input/js0': `${INPUT}/js0`,
};
// From linux/joystick.h.
const BUTTON = 1;
const AXIS = 2;

export class Joystick {
  #pipe;

  /**
   * umockdev's folder lasts as long as the command that it runs, and so until the test ends.
   * @param {import('node:test').TestContext} test
   */
  static async plugIn(test) {
    const testbed = spawn('umockdev-run', ['--', 'sh', '-c', 'echo "$UMOCKDEV_DIR"; read -r _']);
    test.after(() => testbed.stdin.end());
    const [folder] = await once(testbed.stdout, 'data');
    return new Joystick(String(folder).trim());
  }

  /** @param {string} folder */
  constructor(folder) {
    const place = (/** @type {string} */ name) => {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      return path.join(folder, name);
    };
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(place(name), text);
    for (const [name, target] of Object.entries(LINKS))
      fs.symlinkSync(path.relative(path.dirname(name), target), place(name));
    execFileSync('mkfifo', [place('dev/input/js0')]);
    this.#pipe = fs.openSync(place('dev/input/js0'), 'r+');

    this.environment = {
      UMOCKDEV_DIR: folder,
      LD_PRELOAD: 'libumockdev-preload.so.0',
    };
    // Triggers rest at one end.
    for (const number of [0, 1, 2, 3, 4, 5, 6, 7]) this.axis(number, number % 3 === 2 ? -1 : 0);
  }

  /**
   * @param {number} number
   * @param {boolean} down
   */
  button(number, down) {
    this.#send(BUTTON, number, Number(down));
  }

  /**
   * @param {number} number
   * @param {number} value From -1 to 1.
   */
  axis(number, value) {
    this.#send(AXIS, number, Math.round(value * 32767));
  }

  /**
   * @param {number} type
   * @param {number} number
   * @param {number} value
   */
  #send(type, number, value) {
    const event = Buffer.from([0, 0, 0, 0, 0, 0, type, number]);
    event.writeInt16LE(value, 4);
    fs.writeSync(this.#pipe, event);
  }
}
