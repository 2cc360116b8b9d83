import { useEffect } from "react";
import { palette } from "@/features/palette/open";
import { Palette } from "@/features/palette/Palette";
import { useTerminalCommands } from "@/features/terminals/commands";
import { useStore } from "@/lib/store";
import { listenForArrows } from "./arrows";
import { dialog } from "./dialogs";
import { leading, listenForShortcuts } from "./dispatch";
import { LeaderHint } from "./LeaderHint";
import { useAppCommands } from "./useAppCommands";

/** Listens for keys, and shows what they open. */
export function Keyboard() {
  const mode = useStore(palette);
  useEffect(listenForShortcuts, []);
  useEffect(listenForArrows, []);
  useAppCommands();
  useTerminalCommands();
  return (
    <>
      {useStore(leading) && <LeaderHint />}
      {mode && <Palette mode={mode} />}
      {useStore(dialog)}
    </>
  );
}
