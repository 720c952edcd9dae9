// A buzz and a chime when the fight comes to wait for this player.

import { h } from "../app/dom.js";
import { keepAwake } from "../app/notices.js";
import { isExploring, screen, watch } from "./screen.js";

const KEY = "turn-alert";
/** Milliseconds: on, off and on. */
const BUZZ = [120, 80, 120];
/** In hertz, a rising fourth. */
const NOTES = [659, 880];

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => localStorage.getItem(KEY) !== "off";
const isAsked = () => screen.state.asked && !isExploring();

function chime() {
  if (audio?.state !== "running") return;
  for (const [at, frequency] of NOTES.entries()) {
    const start = audio.currentTime + at * 0.14;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.45);
  }
}

function alert() {
  // An iPhone cannot buzz, and no phone will before its page has been touched.
  // eslint-disable-next-line baseline/scripts -- It is asked for first.
  if ("vibrate" in navigator && audio) navigator.vibrate(BUZZ);
  chime();
}

export function alertSwitch() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    localStorage.setItem(KEY, target.checked ? "on" : "off");
    if (target.checked) alert();
  };
  const input = h("input", { type: "checkbox", class: "switch", checked: isOn(), onchange });
  return h("label", { class: "row" }, input, "Buzz and chime on my turn");
}

export function alertOnTurns() {
  if (screen.state.gm) return;
  keepAwake();
  // A browser lets a page make a sound only once it has been touched.
  const wake = () => void (audio ??= new AudioContext()).resume();
  for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, true);
  let was = isAsked();
  watch(() => {
    // Whoever has just acted is looking already.
    if (isAsked() && !was && !screen.busy && isOn()) alert();
    was = isAsked();
  });
}
