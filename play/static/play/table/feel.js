// What a move sounds and feels like. Both are off until the player asks for them.

import { prefers } from "./preferences.js";
import { sound } from "./sound.js";

// Milliseconds on, off, on.
const PULSES = {
  play: 8,
  turn: 5,
  refusal: [12, 50, 12],
  streak: [10, 40, 10, 40, 20],
  good: [15, 70, 15, 70, 40],
  cleared: [15, 70, 15, 70, 15, 70, 80],
};

/** `name` is one of PULSES, and `run` how many cards have been played in a row. */
export function feel(name, run = 1) {
  if (prefers("vibration")) navigator.vibrate?.(PULSES[name]);
  if (prefers("sound")) sound(name, run);
}
