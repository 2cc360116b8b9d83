import type { ITerminalOptions } from "@xterm/xterm";

const HUES = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];

/** The app's theme and scale as they are in this box. xterm takes plain colours, not variables. */
export function lookIn(box: HTMLElement): ITerminalOptions {
  const probe = box.appendChild(document.createElement("span"));
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const colour = (variable: string) => {
    probe.style.color = `var(${variable})`;
    if (!paint) return undefined;
    // An accent may be in a colour space that xterm does not read.
    paint.fillStyle = getComputedStyle(probe).color;
    paint.fillRect(0, 0, 1, 1);
    const channels = [...paint.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  };
  const ansi = HUES.flatMap((hue) => [hue.toLowerCase(), `bright${hue}`]);
  const background = colour("--color-surface");
  const accent = colour("--color-accent");
  const theme = {
    ...Object.fromEntries(ansi.map((name) => [name, colour(`--ansi-${name}`)])),
    background,
    foreground: colour("--color-ink"),
    cursor: accent,
    cursorAccent: background,
    selectionBackground: accent && `${accent}50`,
  };
  probe.remove();
  const { fontFamily, fontSize } = getComputedStyle(box);
  return { theme, fontFamily, fontSize: Number.parseFloat(fontSize) };
}

export function onLookChange(listener: () => void, signal: AbortSignal) {
  // A narrow window holds a large scale back, so turning a phone can change the size of the type.
  const rem = () => getComputedStyle(document.documentElement).fontSize;
  let known = rem();
  const changed = () => {
    known = rem();
    listener();
  };
  addEventListener("resize", () => known !== rem() && changed(), { signal });
  const settings = new MutationObserver(changed);
  settings.observe(document.documentElement, { attributes: true });
  signal.addEventListener("abort", () => settings.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener, { signal });
}
