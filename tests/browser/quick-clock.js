// Runs before a page's own scripts, and skips the pauses that it makes for a person's sake: the
// shield after a tap, a button's settling, the computer's pace. The page's clock jumps to the end
// of each. Longer timers wait for the network, which is no quicker, so they keep real time.
{
  const LONGEST_PAUSE_MS = 900;
  /** A review asks how far it has come this often, and asking sooner only slows it down. */
  const REVIEW_POLL_MS = 400;
  const SETTLE_MS = 600;
  const SPEED = 20;

  const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = window;
  const realNow = performance.now.bind(performance);
  const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const pauses = new Map();
  /** At each real time, all that had been skipped by then. */
  const jumps = [{ at: -Infinity, skipped: 0 }];
  let isQuick = true;

  const onPagesClock = (real) => real + jumps.findLast(({ at }) => at <= real).skipped;

  const end = (id) => {
    const { due, run } = pauses.get(id);
    clearTimeout(id);
    const at = realNow();
    if (onPagesClock(at) < due) jumps.push({ at, skipped: Math.ceil(due - at) });
    run();
  };

  performance.now = () => onPagesClock(realNow());
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return onPagesClock(realStamp.call(this));
    },
  });

  window.setTimeout = (callback, ms, ...values) => {
    const isPause = isQuick && ms > 0 && ms <= LONGEST_PAUSE_MS && ms !== REVIEW_POLL_MS;
    if (!isPause) return setRealTimeout(callback, ms, ...values);
    const id = setRealTimeout(() => end(id), ms / SPEED);
    pauses.set(id, { due: performance.now() + ms, run: () => callback(...values) });
    return id;
  };
  window.clearTimeout = (id) => {
    pauses.delete(id);
    clearRealTimeout(id);
  };

  const endPausesDueBy = (time) => {
    // A map's loop also reaches the pauses that are begun on the way.
    for (const [id, { due }] of pauses) if (due <= time) end(id);
  };

  // A button may start to settle between Playwright's look at it and the click.
  const settle = () => isQuick && endPausesDueBy(performance.now() + SETTLE_MS);
  addEventListener("click", settle, { capture: true });

  /** For the rest of this page's life. */
  window.keepRealTime = () => {
    endPausesDueBy(performance.now() + 2 * LONGEST_PAUSE_MS);
    isQuick = false;
  };
}
