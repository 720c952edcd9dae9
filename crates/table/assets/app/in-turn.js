// Fetching afresh, one request at a time.

/**
 * Calls that come while `work` is running share the one run that follows it.
 * @param {() => Promise<void>} work
 * @returns {() => Promise<void>} It ends after a run that began later than the call.
 */
export function inTurn(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  let next;
  const start = () => {
    next = undefined;
    return (running = work());
  };
  return () => (next ??= running.then(start, start));
}
