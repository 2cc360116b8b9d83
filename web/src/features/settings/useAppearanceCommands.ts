import { AppWindow, Palette, SunMoon, ZoomIn, ZoomOut } from "lucide-react";
import { type Command, useCommands } from "@/features/commands/registry";
import {
  ACCENTS,
  type Appearance,
  appearance,
  chooseAppearance,
  scaleBeside,
  TAB_STYLES,
  THEMES,
} from "@/lib/appearance";
import { useStore } from "@/lib/store";

const CHOICES = [
  { part: "theme", name: "Theme", icon: SunMoon, options: THEMES, keywords: "mode" },
  { part: "accent", name: "Accent", icon: Palette, options: ACCENTS, keywords: "colour color" },
  { part: "tabs", name: "Tab style", icon: AppWindow, options: TAB_STYLES },
];

const choosing = (title: string, choice: Partial<Appearance>): Command => ({
  id: `appearance:${title}`,
  title,
  group: "Appearance",
  run: () => chooseAppearance(choice),
});

export function useAppearanceCommands() {
  const { scale } = useStore(appearance);
  const scaling = (title: string, icon: Command["icon"], to: number | undefined) => ({
    ...choosing(title, { scale: to }),
    icon,
    keywords: "zoom scale size",
    disabled: to === undefined || to === scale,
  });
  useCommands([
    ...CHOICES.flatMap(({ part, name, icon, options, keywords }) =>
      Object.entries(options).map(([value, label]) => ({
        ...choosing(`${name}: ${label}`, { [part]: value }),
        icon,
        keywords,
      })),
    ),
    scaling("Larger interface", ZoomIn, scaleBeside(scale, 1)),
    scaling("Smaller interface", ZoomOut, scaleBeside(scale, -1)),
    scaling("Interface at 100%", ZoomIn, 100),
  ]);
}
