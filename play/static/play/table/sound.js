// The table's sounds, made from oscillators.

const BASE_HZ = 262;
// A pentatonic scale, in semitones: any two of its notes agree, however fast they come.
const SCALE = [0, 2, 4, 7, 9];
const HIGHEST_STEP = 15;

let audio = null;

const pitch = (step) => BASE_HZ * 2 ** (Math.floor(step / SCALE.length) + SCALE[step % SCALE.length] / 12);
const ofRun = (run) => Math.min(run - 1, HIGHEST_STEP);
const tune = (steps, gap) => steps.forEach((step, i) => note(pitch(step), 0.5, (i + 1) * gap));

const SOUNDS = {
  play: (run) => note(pitch(ofRun(run)), 0.28),
  streak(run) {
    SOUNDS.play(run);
    tune([ofRun(run) + 2, ofRun(run) + 3], 0.08);
  },
  turn: () => note(BASE_HZ * 0.75, 0.07),
  refusal: () => note(BASE_HZ / 2, 0.16),
  good: () => tune([5, 7, 8, 10], 0.12),
  cleared: () => tune([5, 7, 8, 10, 8, 10, 12, 15], 0.12),
};

export function sound(name, run) {
  audio ??= new AudioContext();
  // A browser keeps a page silent until it is touched, and again after a phone call.
  if (audio.state !== "running") audio.resume();
  SOUNDS[name](run);
}

/** Struck like a wooden bar: at once, then dying away. */
function note(frequency, seconds, delay = 0) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(0.2, start + 0.005);
  level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}
