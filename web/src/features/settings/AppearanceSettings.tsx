import { Check, GitCompare, MessageSquare, Minus, Plus } from "lucide-react";
import { useId } from "react";
import { Section } from "@/features/shell/Page";
import {
  ACCENTS,
  type Appearance,
  appearance,
  chooseAppearance,
  SCALES,
  scaleBeside,
  TAB_STYLES,
  THEMES,
} from "@/lib/appearance";
import { useStore } from "@/lib/store";
import { IconButton } from "@/ui/Button";
import { Segmented } from "@/ui/Field";
import { Select } from "@/ui/Select";
import { Badge } from "@/ui/States";
import { Setting } from "./Setting";

function Swatches({ chosen }: { chosen: Appearance["accent"] }) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label="Accent" className="flex flex-wrap gap-2">
      {(Object.keys(ACCENTS) as Appearance["accent"][]).map((accent) => (
        <label
          key={accent}
          data-accent={accent}
          title={ACCENTS[accent]}
          className="relative grid size-6 place-items-center rounded-full bg-accent-solid text-on-solid outline-accent outline-offset-2 has-focus-visible:outline-2 pointer-coarse:size-7"
        >
          {accent === chosen && <Check className="size-3.5 stroke-3" />}
          <input
            type="radio"
            name={name}
            aria-label={ACCENTS[accent]}
            checked={accent === chosen}
            onChange={() => chooseAppearance({ accent })}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
        </label>
      ))}
    </div>
  );
}

/** Not a slider, which would move from under the pointer as it is dragged. */
function Scale({ scale }: { scale: number }) {
  const step = (by: 1 | -1) => () => chooseAppearance({ scale: scaleBeside(scale, by) ?? scale });
  return (
    <div className="flex items-center gap-1">
      <IconButton icon={Minus} label="Smaller" onClick={step(-1)} />
      <Select
        label="Scale"
        className="w-22"
        value={String(scale)}
        options={SCALES.map((percent) => ({ value: String(percent), label: `${percent}%` }))}
        onValue={(percent) => chooseAppearance({ scale: Number(percent) })}
      />
      <IconButton icon={Plus} label="Larger" onClick={step(1)} />
    </div>
  );
}

function Preview() {
  return (
    <figure className="overflow-hidden rounded-xl border bg-surface">
      <div data-marked className="tab-strip">
        <div data-sample className="tab pr-3">
          <MessageSquare className="size-3.5" />
          <span className="truncate">Fix the tide table</span>
        </div>
        <div className="tab pr-3">
          <GitCompare className="size-3.5" />
          Changes
        </div>
      </div>
      <div className="flex flex-wrap items-center gap-3 p-4">
        <p className="flex-1 basis-48 text-base">
          High water is now read from <span className="link">the harbour’s own table</span>.
        </p>
        <Badge tone="accent">2 files</Badge>
        <span className="rounded-lg bg-accent-solid px-3 py-1.5 font-medium text-on-solid">Allow</span>
      </div>
    </figure>
  );
}

export function AppearanceSettings() {
  const { theme, accent, scale, tabs } = useStore(appearance);
  return (
    <>
      <Section title="Appearance" hint="Kept in this browser, so each of your screens can have its own.">
        <div className="card divide-y">
          <Setting name="Theme" hint="System follows your device.">
            <Segmented label="Theme" options={THEMES} value={theme} onValue={(theme) => chooseAppearance({ theme })} />
          </Setting>
          <Setting name="Accent" hint="For buttons, links, marks and the sidebar’s wash.">
            <Swatches chosen={accent} />
          </Setting>
          <Setting name="Scale" hint="A narrow window grows only as far as everything still fits.">
            <Scale scale={scale} />
          </Setting>
          <Setting name="Tabs" hint="How a pane shows its views.">
            <Segmented label="Tabs" options={TAB_STYLES} value={tabs} onValue={(tabs) => chooseAppearance({ tabs })} />
          </Setting>
        </div>
      </Section>
      <Section title="Preview">
        <Preview />
      </Section>
    </>
  );
}
