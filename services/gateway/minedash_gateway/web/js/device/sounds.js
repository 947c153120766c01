/** The sounds, which are synthesised and so cost no download. */

/** @typedef {[hertz: number, endHertz: number, seconds: number]} Note */
/** @typedef {{wave: OscillatorType, volume: number, notes: Note[]}} Sound */

/** @satisfies {Record<string, Sound>} */
// biome-ignore format: a table
export const SOUNDS = {
  uncover: { wave: "sine", volume: 0.12, notes: [[520, 680, 0.05]] },
  chord: { wave: "sine", volume: 0.12, notes: [[520, 620, 0.04], [700, 840, 0.05]] },
  flag: { wave: "triangle", volume: 0.15, notes: [[700, 1100, 0.07]] },
  question: { wave: "triangle", volume: 0.12, notes: [[600, 760, 0.07]] },
  unmark: { wave: "triangle", volume: 0.12, notes: [[760, 460, 0.07]] },
  hit: { wave: "sawtooth", volume: 0.2, notes: [[170, 35, 0.45]] },
  thaw: { wave: "sine", volume: 0.12, notes: [[880, 1320, 0.12]] },
  count: { wave: "sine", volume: 0.18, notes: [[440, 440, 0.14]] },
  go: { wave: "sine", volume: 0.18, notes: [[880, 880, 0.3]] },
  clear: { wave: "triangle", volume: 0.2, notes: [[523, 523, 0.1], [659, 659, 0.1], [784, 784, 0.1], [1047, 1047, 0.4]] },
};

/**
 * @param {AudioContext} audio
 * @param {Sound} sound
 */
export function synthesise(audio, { wave, volume, notes }) {
  let start = audio.currentTime;
  for (const [hertz, endHertz, seconds] of notes) {
    const end = start + seconds;
    const tone = audio.createOscillator();
    const envelope = audio.createGain();
    tone.type = wave;
    tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, end);
    envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
    start = end;
  }
}
