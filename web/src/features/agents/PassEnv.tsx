import { Check, Plus } from "lucide-react";
import { Button } from "@/ui/Button";

interface Props {
  /** The provider and toolchain variables that the host has. */
  offered: string[];
  passed: string[];
  disabled?: boolean;
  onChange: (passed: string[]) => void;
}

export function PassEnv({ offered, passed, disabled, onChange }: Props) {
  return (
    <div className="flex flex-wrap gap-1.5">
      {[...new Set([...offered, ...passed])].map((name) => {
        const on = passed.includes(name);
        return (
          <Button
            key={name}
            small
            icon={on ? Check : Plus}
            aria-pressed={on}
            disabled={disabled}
            className="max-w-full font-mono aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => onChange(on ? passed.filter((other) => other !== name) : [...passed, name])}
          >
            <span className="truncate">{name}</span>
          </Button>
        );
      })}
    </div>
  );
}
