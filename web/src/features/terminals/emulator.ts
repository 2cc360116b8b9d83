import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import { isApple } from "@/features/commands/strokes";
import { createStore } from "@/lib/store";
import { type Display, type Size, TerminalLink } from "./link";
import { lookIn, onLookChange } from "./look";
import "./terminal.css";

const utf8 = new TextEncoder();

interface Options {
  label: string;
  /** Ctrl+V pastes, for a program that has no use for the key. */
  plainPaste: boolean;
  /** Told of Shift+Esc. */
  onLeave: () => void;
}

/** xterm.js in a box, joined to a terminal's socket. */
export class Emulator implements Display {
  readonly link: TerminalLink;
  /** Whether the next character is typed with Ctrl, which a phone has no key for. */
  readonly control = createStore(false);
  private readonly xterm: Terminal;
  private readonly fitter = new FitAddon();
  private readonly life = new AbortController();
  /** What xterm has said in this task: a person's keys, or its answers to the output that it is reading. */
  private said: Uint8Array<ArrayBuffer>[] = [];

  constructor(id: string, box: HTMLElement, options: Options) {
    const xterm = new Terminal({
      ...lookIn(box),
      allowProposedApi: true,
      lineHeight: 1.15,
      minimumContrastRatio: 4.5,
      scrollback: 10_000,
      macOptionClickForcesSelection: true,
    });
    this.xterm = xterm;
    for (const addon of [this.fitter, new Unicode11Addon(), new WebLinksAddon()]) xterm.loadAddon(addon);
    xterm.unicode.activeVersion = "11";
    xterm.open(box);
    xterm.attachCustomKeyEventHandler((event) => !takesKey(event, options));
    xterm.onData((text) => this.say(utf8.encode(text)));
    xterm.onBinary((text) => this.say(Uint8Array.from(text, (character) => character.charCodeAt(0))));

    this.link = new TerminalLink(id, this);
    this.link.fit();
    const { signal } = this.life;
    if (xterm.textarea) {
      // Tab would go in and never come out. The button below the terminal is its stop.
      xterm.textarea.tabIndex = -1;
      xterm.textarea.ariaLabel = options.label;
      xterm.textarea.dataset.autofocus = "";
    }
    for (const event of ["focusin", "keydown", "pointerdown"]) {
      box.addEventListener(event, () => this.link.lead(), { signal, capture: true });
    }
    const resizes = new ResizeObserver(() => this.link.fit());
    resizes.observe(box);
    signal.addEventListener("abort", () => resizes.disconnect());
    onLookChange(() => {
      xterm.options = lookIn(box);
      this.link.fit();
    }, signal);
    this.scrollByTouch(box);
  }

  write(output: Uint8Array | string, answer: boolean, done?: () => void) {
    // xterm calls back in the task in which it read the output, so all that it has said by then answers that.
    this.xterm.write(output, () => {
      if (answer) this.passOn();
      else this.said = [];
      done?.();
    });
  }

  fitting(): Size {
    const { cols, rows } = this.fitter.proposeDimensions() ?? this.xterm;
    return { columns: cols || this.xterm.cols, rows: rows || this.xterm.rows };
  }

  resize({ columns, rows }: Size) {
    this.xterm.resize(columns, rows);
  }

  focus() {
    this.xterm.focus();
  }

  press(keys: string) {
    this.xterm.input(keys);
  }

  pressArrow(letter: string) {
    this.press(`\x1b${this.xterm.modes.applicationCursorKeysMode ? "O" : "["}${letter}`);
  }

  paste(text: string) {
    this.xterm.paste(text);
  }

  setScreenReader(on: boolean) {
    this.xterm.options.screenReaderMode = on;
  }

  dispose() {
    this.life.abort();
    this.link.leave();
    this.xterm.dispose();
  }

  private say(bytes: Uint8Array<ArrayBuffer>) {
    if (this.said.push(bytes) === 1) queueMicrotask(() => this.passOn());
  }

  private passOn() {
    for (const bytes of this.said.splice(0)) {
      const [code = 0] = bytes;
      const controlled = this.control.get() && bytes.length === 1;
      if (controlled) this.control.set(false);
      this.link.type(controlled && (code >= 0x40 || code === 0x20) ? Uint8Array.of(code & 0x1f) : bytes);
    }
  }

  /** xterm scrolls for a wheel only. */
  private scrollByTouch(box: HTMLElement) {
    const { signal } = this.life;
    let from = 0;
    box.addEventListener(
      "pointerdown",
      ({ clientY }) => {
        from = clientY;
      },
      { signal },
    );
    box.addEventListener(
      "pointermove",
      ({ pointerType, clientY }) => {
        if (pointerType !== "touch") return;
        const lineHeight = box.clientHeight / this.xterm.rows;
        const lines = Math.trunc((from - clientY) / lineHeight);
        from -= lines * lineHeight;
        this.xterm.scrollLines(lines);
      },
      { signal },
    );
  }
}

/** The keys that are the page's, and not the program's. */
function takesKey(event: KeyboardEvent, { plainPaste, onLeave }: Options) {
  const act = (action: () => unknown) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") action();
    return true;
  };
  if (event.key === "Escape" && event.shiftKey) return act(onLeave);
  if (isApple() || !event.ctrlKey || event.altKey) return false;
  const letter = event.key.toLowerCase();
  // xterm fills the copy event, which works on plain HTTP too.
  if (letter === "c" && event.shiftKey) return act(() => document.execCommand("copy"));
  return letter === "v" && (event.shiftKey || plainPaste);
}
