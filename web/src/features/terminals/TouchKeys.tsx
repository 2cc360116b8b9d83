import { useState } from "react";
import { useStore } from "@/lib/store";
import { Button } from "@/ui/Button";
import { Input } from "@/ui/Field";
import type { Emulator } from "./emulator";

const ARROWS = [
  ["←", "Left", "D"],
  ["↓", "Down", "B"],
  ["↑", "Up", "A"],
  ["→", "Right", "C"],
] as const;

interface KeyProps {
  name?: string;
  held?: boolean;
  onPress: () => void;
  children: string;
}

function Key({ name, held, onPress, children }: KeyProps) {
  return (
    <button
      type="button"
      aria-label={name}
      aria-pressed={held}
      className="h-9 min-w-8 flex-auto shrink-0 rounded-lg border bg-raised px-1.5 font-medium text-xs active:bg-selected aria-pressed:bg-accent-solid aria-pressed:text-on-solid"
      // The focus stays in the terminal, so that the phone's keyboard stays up.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onPress}
    >
      {children}
    </button>
  );
}

/** A phone offers Paste only in a field, and a page on plain HTTP cannot read the clipboard. */
function PasteField({ onDone }: { onDone: (text: string) => void }) {
  return (
    <div className="flex gap-1.5 border-t bg-sunken p-1.5">
      <Input
        literal
        autoFocus
        aria-label="Paste here"
        placeholder="Hold here, and choose Paste"
        value=""
        onValue={onDone}
        onPaste={(event) => {
          event.preventDefault();
          onDone(event.clipboardData.getData("text/plain"));
        }}
      />
      <Button onClick={() => onDone("")}>Cancel</Button>
    </div>
  );
}

/** The keys that a phone's keyboard lacks. */
export function TouchKeys({ emulator }: { emulator: Emulator }) {
  const control = useStore(emulator.control);
  const [pasting, setPasting] = useState(false);
  const pasted = (text: string) => {
    if (text) emulator.paste(text);
    emulator.focus();
    setPasting(false);
  };
  if (pasting) return <PasteField onDone={pasted} />;
  return (
    <fieldset aria-label="Terminal keys" className="flex min-w-0 gap-1 overflow-x-auto border-t bg-sunken p-1.5">
      <Key onPress={() => emulator.press("\x1b")}>Esc</Key>
      <Key onPress={() => emulator.press("\t")}>Tab</Key>
      <Key held={control} onPress={() => emulator.control.set(!control)}>
        Ctrl
      </Key>
      <Key name="Ctrl+C" onPress={() => emulator.press("\x03")}>
        ^C
      </Key>
      {ARROWS.map(([sign, name, letter]) => (
        <Key key={name} name={name} onPress={() => emulator.pressArrow(letter)}>
          {sign}
        </Key>
      ))}
      <Key onPress={() => setPasting(true)}>Paste</Key>
    </fieldset>
  );
}
