import clsx from "clsx";
import { type KeyboardEvent, type PointerEvent, type RefObject, useRef } from "react";
import { reshape } from "./actions";
import { percent, type Seam, STEP } from "./geometry";
import { balance } from "./layout";

interface Props {
  seam: Seam;
  frame: RefObject<HTMLElement | null>;
  onPull: (to: number) => void;
  /** With nothing, the seam has not moved. */
  onRelease: (to?: number) => void;
}

export function Resizer({ seam: { split, area, share }, frame, onPull, onRelease }: Props) {
  const { stacked } = split;
  const pulledTo = useRef<number>(undefined);

  const pull = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    pulledTo.current = stacked
      ? ((clientY - box.top) / box.height - area.y) / area.height
      : ((clientX - box.left) / box.width - area.x) / area.width;
    onPull(pulledTo.current);
  };

  const press = (event: KeyboardEvent) => {
    const way = (stacked ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"]).indexOf(event.key);
    if (way >= 0) onRelease(share + (way ? STEP : -STEP));
    else if (event.key === "Enter") reshape(balance);
    else return;
    event.preventDefault();
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: an hr is a rule to read past, and this is a control
    <div
      role="separator"
      tabIndex={0}
      aria-label="Resize panes"
      aria-orientation={stacked ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(share * 100)}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={pull}
      onLostPointerCapture={() => {
        onRelease(pulledTo.current);
        pulledTo.current = undefined;
      }}
      onDoubleClick={() => reshape(balance)}
      onKeyDown={press}
      style={
        stacked
          ? { left: percent(area.x), width: percent(area.width), top: percent(area.y + share * area.height) }
          : { top: percent(area.y), height: percent(area.height), left: percent(area.x + share * area.width) }
      }
      className={clsx(
        "absolute touch-none outline-none after:absolute after:transition-colors hover:after:bg-accent-solid focus-visible:after:bg-accent-solid",
        stacked
          ? "-mt-px h-1.5 cursor-row-resize after:inset-x-0 after:h-0.5"
          : "-ml-px w-1.5 cursor-col-resize after:inset-y-0 after:w-0.5",
      )}
    />
  );
}
