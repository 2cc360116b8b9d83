export const LEADER = "Mod+G";

export const isApple = () => /Mac|iPhone|iPad/.test(navigator.userAgent);

export type Press = Pick<
  KeyboardEvent,
  "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey" | "getModifierState"
>;

export const isModifier = ({ key }: Press) => /^(Shift|Control|Meta|Alt|AltGraph|CapsLock)$/.test(key);

/** What the key types. Where that is no Latin letter or sign, what its place on a US keyboard does. */
function nameOf({ key, code }: Press) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^[ -~]$/.test(key) || /^[A-Z]\w+$/.test(key)) return key;
  return code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? { Slash: "/", Comma: "," }[code] ?? key;
}

/** Shift is no part of a sign or a digit, since layouts differ in which of those need it. */
const shifted = (press: Press, name: string) => (press.shiftKey && /^[A-Z]/.test(name) ? `Shift+${name}` : name);

/** The shortcuts that a press may mean, the likeliest first. */
export function shortcutsOf(press: Press, { apple, inTerminal }: { apple: boolean; inTerminal: boolean }): string[] {
  const [mod, other] = apple ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey];
  // Windows reports AltGr as Ctrl and Alt together.
  if (!mod || other || press.altKey || press.getModifierState("AltGraph")) return [];
  const name = nameOf(press);
  const exact = `Mod+${shifted(press, name)}`;
  const withoutShift = `Mod+${name}`;
  // A shell has a use for Ctrl with any key, so there Shift is added, as in any terminal emulator.
  if (inTerminal && !apple) return press.shiftKey && /^[A-Z]$/.test(name) ? [exact, withoutShift] : [];
  return withoutShift === LEADER ? [LEADER] : [exact];
}

/** The shortcuts that a press after the leader may mean. Mod may still be down. */
export function followersOf(press: Press): string[] {
  const key = shifted(press, nameOf(press));
  // A French keyboard has signs on its row of digits.
  const digit = press.code.match(/^Digit(\d)$/)?.[1];
  return [
    `${LEADER} ${key}`,
    // Firefox keeps Ctrl+Shift+P for itself, so from a terminal this is the way to Controls.
    ...(key.startsWith("Shift+") ? [] : [`Mod+${key}`]),
    ...(digit ? [`${LEADER} ${digit}`] : []),
  ];
}

const SIGNS: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const APPLE_SIGNS: Record<string, string> = { Mod: "⌘", Shift: "⇧", Alt: "⌥" };

/** A stroke as it is printed on this keyboard. */
export function spell(stroke: string, apple = isApple()) {
  const parts = stroke.split("+").map((part) => SIGNS[part] ?? part);
  return apple ? parts.map((part) => APPLE_SIGNS[part] ?? part).join("") : parts.join("+").replace("Mod", "Ctrl");
}
