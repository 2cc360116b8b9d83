/** Starts them all from the same moment, so that any number of spinners move in the same few frames. */
export function keepSpinnersInStep() {
  window.addEventListener("animationstart", ({ animationName, target }) => {
    if (animationName !== "spin" || !(target instanceof Element)) return;
    for (const animation of target.getAnimations()) animation.startTime = 0;
  });
}
