/**
 * Runs in the page before the game, and makes its animations and short pauses `scale` times quicker.
 * A longer timer is a deadline, such as a request's or a notice's, and a busy machine needs all of it.
 */
export function speedUpClocks({ scale, since }) {
  const DEADLINE_MS = 2000;
  const realNow = Date.now;
  // From one moment for the whole test, so that no reload turns the clock back.
  Date.now = () => since + (realNow() - since) * scale;
  const realSetTimeout = setTimeout;
  window.setTimeout = (callback, delay = 0, ...args) =>
    realSetTimeout(callback, delay < DEADLINE_MS ? delay / scale : delay, ...args);
}
