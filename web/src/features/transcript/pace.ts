/** The least time between two paints of streamed text. Text reads as flowing at this rate, and keys get the frames between. */
const PACE = 50;
/** While a person types, their eyes are on their own text, and a key should seldom wait behind a paint. */
const PACE_WHILE_TYPING = 125;
const TYPING_LASTS = 600;
/** A hidden tab gets no animation frames. */
const HIDDEN_FRAME = 500;

const due: (() => void)[] = [];
let lastRun = 0;
let typedAt = Number.NEGATIVE_INFINITY;

window.addEventListener("input", ({ timeStamp }) => (typedAt = timeStamp), { capture: true });

function runInNextFrame() {
  const run = () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    lastRun = performance.now();
    for (const work of due.splice(0)) work();
  };
  const frame = requestAnimationFrame(run);
  const timer = setTimeout(run, HIDDEN_FRAME);
}

/** Runs the work of all chats in one frame, so that four panes cost one layout. After a pause, that is the next frame. */
export function paced(work: () => void) {
  if (due.push(work) > 1) return;
  const now = performance.now();
  const wait = lastRun + (now - typedAt < TYPING_LASTS ? PACE_WHILE_TYPING : PACE) - now;
  if (wait > 0) setTimeout(runInNextFrame, wait);
  else runInNextFrame();
}
