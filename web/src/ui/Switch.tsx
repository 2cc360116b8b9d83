import { Switch as Base } from "@base-ui/react/switch";
import type { ReactNode } from "react";

interface Props {
  on: boolean;
  disabled?: boolean;
  onValue: (on: boolean) => void;
  children: ReactNode;
}

/** For a setting that takes effect at once. */
export function Switch({ on, disabled, onValue, children }: Props) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the switch renders a checkbox of its own
    <label className="flex w-fit cursor-pointer items-center gap-2">
      <Base.Root
        checked={on}
        disabled={disabled}
        onCheckedChange={(checked) => onValue(checked)}
        className="flex h-4 w-7 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors data-checked:bg-accent-solid"
      >
        <Base.Thumb className="size-3 rounded-full bg-on-solid shadow-card transition-transform data-checked:translate-x-3" />
      </Base.Root>
      {children}
    </label>
  );
}
