// Those who draw something again whenever it changes.

export function watchers() {
  /** @type {Set<() => void>} */
  const all = new Set();
  return {
    /**
     * Calls `draw` after every change, until the function that this returns is called.
     * @param {() => void} draw
     */
    watch: (draw) => {
      all.add(draw);
      return () => void all.delete(draw);
    },
    redraw: () => all.forEach((draw) => draw()),
  };
}
