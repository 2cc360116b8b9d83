import { expect, test } from "vitest";
import { followersOf, type Press, shortcutsOf, spell } from "./strokes";

const press = (held: string, key: string, code: string): Press => ({
  key,
  code,
  ctrlKey: held.includes("Ctrl"),
  metaKey: held.includes("Meta"),
  shiftKey: held.includes("Shift"),
  altKey: held.includes("Alt"),
  getModifierState: () => held.includes("Graph"),
});

test.each([
  ["Windows", "Ctrl", "k", "KeyK", ["Mod+K"]],
  ["Windows, Caps Lock", "Ctrl", "K", "KeyK", ["Mod+K"]],
  ["Windows", "Meta", "k", "KeyK", []],
  ["Windows", "Shift", "Y", "KeyY", []],
  ["Windows", "Ctrl Shift", "G", "KeyG", ["Mod+G"]],
  ["Windows, Dvorak", "Ctrl", "p", "KeyR", ["Mod+P"]],
  ["Windows, Russian", "Ctrl", "л", "KeyK", ["Mod+K"]],
  ["Windows, German", "Ctrl Shift", "Y", "KeyZ", ["Mod+Shift+Y"]],
  ["Windows, German", "Ctrl Shift", "/", "Digit7", ["Mod+/"]],
  ["Windows, German", "Ctrl", "-", "Slash", ["Mod+-"]],
  ["Windows, AltGr", "Ctrl Alt Shift", "Ü", "KeyY", []],
  ["Linux, AltGr", "Ctrl Graph", "þ", "KeyP", []],
  ["Linux, terminal", "Ctrl", "k", "KeyK", []],
  ["Linux, terminal", "Ctrl Shift", "/", "Digit7", []],
  ["Linux, terminal", "Ctrl Shift", "K", "KeyK", ["Mod+Shift+K", "Mod+K"]],
  ["macOS", "Meta Shift", "y", "KeyY", ["Mod+Shift+Y"]],
  ["macOS", "Ctrl", "k", "KeyK", []],
  ["macOS, terminal", "Meta", "k", "KeyK", ["Mod+K"]],
])("on %s, %s with %s on %s is %j", (where, held, key, code, meant) => {
  const place = { apple: where.includes("macOS"), inTerminal: where.includes("terminal") };
  expect(shortcutsOf(press(held, key, code), place)).toEqual(meant);
});

test("after the leader, a key counts on any layout, and none can approve", () => {
  expect(followersOf(press("", "е", "KeyT"))).toContain("Mod+G T");
  expect(followersOf(press("", "&", "Digit1"))).toContain("Mod+G 1");
  expect(followersOf(press("Ctrl", "p", "KeyP"))).toContain("Mod+P");
  expect(followersOf(press("Shift", "ArrowLeft", "ArrowLeft"))).toEqual(["Mod+G Shift+ArrowLeft"]);
  expect(followersOf(press("Shift", "Y", "KeyY"))).toEqual(["Mod+G Shift+Y"]);
});

test("a stroke is spelt as the keyboard prints it", () => {
  expect(spell("Mod+Shift+Y", true)).toBe("⌘⇧Y");
  expect(spell("Mod+ArrowUp", false)).toBe("Ctrl+↑");
});
