// The site's synthesised sounds.

import { preferences } from "./preferences.js";

/** Each sound's notes, in hertz. */
const TUNES = {
  x: [523],
  o: [392],
  board: [523, 784],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
  alert: [880, 1175],
  chat: [988],
};
const NOTE_SECONDS = 0.09;
/** A sound that had to wait this long for a touch is no longer news. */
const STALE_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

// Safari starts audio only within a second of a touch, and stops it when the page is hidden. An
// alert comes at any time, so each touch makes sure that audio is running.
for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => whenRunning(() => {}), { capture: true });
}

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  whenRunning((running) => playNotes(running, TUNES[name]));
}

/** @param {(running: AudioContext) => void} use it is dropped if the browser allows no sound now */
function whenRunning(use) {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device is slow, and must not hold up the frame that shows the move.
  setTimeout(
    async () => {
      audio ??= new AudioContext();
      const begun = performance.now();
      if (audio.state !== "running") await audio.resume().catch(() => {});
      if (audio.state === "running" && performance.now() - begun < STALE_MS) use(audio);
    },
    audio ? 0 : 50,
  );
}

/**
 * @param {AudioContext} audio
 * @param {number[]} notes
 */
function playNotes(audio, notes) {
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.08, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
