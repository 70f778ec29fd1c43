// Long enough to read or badge a page of reviews before the next frame, and well short of a "long task" (50 ms).
export const SLICE_MS = 25;

/** @type {{end: number, over: Promise<unknown>} | null} */
let slice = null;

/** Await this between steps of long work: it lets the page run whenever a slice of time is used up. */
export async function pace() {
  if (slice && performance.now() > slice.end) await slice.over;
  // Work starts at once: yielding first would put it behind the page's next frame.
  slice ??= { end: performance.now() + SLICE_MS, over: scheduler.yield().then(() => (slice = null)) };
}
