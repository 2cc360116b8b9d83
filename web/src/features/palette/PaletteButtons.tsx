import { Command, Search } from "lucide-react";
import { flushSync } from "react-dom";
import { spell } from "@/features/commands/strokes";
import { drawerOpen } from "@/features/shell/drawer";
import { IconButton } from "@/ui/Button";
import { MODE_KEYS, type Mode, palette } from "./open";

const ICONS = { Jump: Search, Controls: Command };

export function PaletteButtons({ className }: { className?: string }) {
  const button = (mode: Mode) => (
    <IconButton
      icon={ICONS[mode]}
      label={mode}
      title={`${mode} (${spell(MODE_KEYS[mode])})`}
      onClick={() => {
        drawerOpen.set(false);
        // A phone raises its keyboard only for a focus that comes within the tap.
        flushSync(() => palette.set(mode));
      }}
    />
  );
  return (
    <div className={className}>
      {button("Jump")}
      {button("Controls")}
    </div>
  );
}
