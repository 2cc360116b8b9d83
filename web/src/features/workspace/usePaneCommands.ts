import {
  AlignHorizontalSpaceAround,
  Columns2,
  Grid2x2,
  ListX,
  Maximize2,
  Pin,
  Rows2,
  Square,
  SquareX,
  X,
} from "lucide-react";
import { type Command, useCommands } from "@/features/commands/registry";
import * as actions from "./actions";
import { grow, STEP } from "./geometry";
import { balance, frontOf, panesOf, type Side, tabsOf } from "./layout";
import { focusedPaneOf } from "./navigation";
import type { Workspace } from "./workspaces";

const SIDES: [Side, string, string][] = [
  ["left", "ArrowLeft", "on the left"],
  ["right", "ArrowRight", "on the right"],
  ["up", "ArrowUp", "above"],
  ["down", "ArrowDown", "below"],
];

const SIZES: [string, string, boolean, number][] = [
  ["wider", "Mod+G .", false, STEP],
  ["narrower", "Mod+G ,", false, -STEP],
  ["taller", "Mod+G =", true, STEP],
  ["shorter", "Mod+G -", true, -STEP],
];

const LAYOUTS = [
  { id: "layout.single", title: "Single pane", icon: Square, columns: 1, rows: 1 },
  { id: "layout.columns", title: "Two columns", icon: Columns2, columns: 2, rows: 1 },
  { id: "layout.grid", title: "Grid of four", icon: Grid2x2, columns: 2, rows: 2 },
];

type Offer = Omit<Command, "group">;

const inGroup = (group: Command["group"], offers: Offer[]) => offers.map((offer) => ({ ...offer, group }));

/** A narrow screen shows one pane, and offers nothing that would rearrange those it does not show. */
export function usePaneCommands(workspace: Workspace, narrow: boolean, active: boolean) {
  const pane = focusedPaneOf(workspace);
  const front = frontOf(pane);
  const lone = panesOf(workspace.layout).length === 1;
  const loneTab = (narrow ? tabsOf(workspace.layout) : pane.tabs).length < 2;

  const panes: Offer[] = [
    {
      id: "pane.split.right",
      title: "Split right",
      icon: Columns2,
      keys: "Mod+G V",
      run: () => actions.splitPane("right"),
    },
    { id: "pane.split.down", title: "Split down", icon: Rows2, keys: "Mod+G H", run: () => actions.splitPane("down") },
  ];
  const amongPanes: Offer[] = [
    { id: "pane.next", title: "Focus next pane", keys: "Mod+G O", run: actions.focusNextPane },
    ...SIDES.map(([side, key, where]) => ({
      id: `pane.focus.${side}`,
      title: `Focus pane ${where}`,
      keys: `Mod+G ${key}`,
      run: () => actions.focusSide(side),
    })),
    {
      id: "pane.expand",
      title: workspace.expanded ? "Show all panes" : "Expand pane",
      keywords: "zoom maximise maximize restore",
      icon: Maximize2,
      keys: "Mod+G Z",
      run: actions.toggleExpanded,
    },
    {
      id: "pane.balance",
      title: "Balance panes",
      keywords: "equal even",
      icon: AlignHorizontalSpaceAround,
      keys: "Mod+G B",
      run: () => actions.reshape(balance),
    },
    ...SIZES.map(([word, keys, stacked, by]) => ({
      id: `pane.${word}`,
      title: `Make pane ${word}`,
      keywords: "resize",
      keys,
      run: () => actions.reshape((layout, paneId) => grow(layout, paneId, stacked, by)),
    })),
    { id: "pane.close", title: "Close pane", icon: SquareX, keys: "Mod+G Shift+X", run: actions.closePane },
  ];
  const moves: Offer[] = [
    ...SIDES.map(([side, key, where]) => ({
      id: `tab.move.${side}`,
      title: `Move tab to pane ${where}`,
      keys: `Mod+G Shift+${key}`,
      disabled: !front,
      run: () => actions.moveTab(side),
    })),
    { id: "tab.earlier", title: "Move tab earlier in its row", disabled: loneTab, run: () => actions.shiftTab(-1) },
    { id: "tab.later", title: "Move tab later in its row", disabled: loneTab, run: () => actions.shiftTab(1) },
    { id: "tab.close.others", title: "Close other tabs", icon: ListX, disabled: loneTab, run: actions.closeOtherTabs },
  ];
  const tabs: Offer[] = [
    { id: "tab.next", title: "Next tab", keys: "Mod+G N", disabled: loneTab, run: () => actions.selectNextTab(1) },
    {
      id: "tab.previous",
      title: "Previous tab",
      keys: "Mod+G Shift+N",
      disabled: loneTab,
      run: () => actions.selectNextTab(-1),
    },
    {
      id: "tab.keep",
      title: "Keep tab open",
      keywords: "pin preview",
      icon: Pin,
      keys: "Mod+G Enter",
      disabled: !front?.preview,
      run: () => actions.keepTab(),
    },
    {
      id: "tab.close",
      title: "Close tab",
      icon: X,
      keys: "Mod+G X",
      disabled: !front && (lone || narrow),
      run: () => (front ? actions.closeTab(front) : actions.closePane()),
    },
  ];
  const layouts = LAYOUTS.map(({ columns, rows, ...layout }) => ({
    ...layout,
    keywords: "layout",
    run: () => actions.arrangeAsGrid(columns, rows),
  }));

  useCommands(inGroup("Tabs", tabs), active);
  useCommands(
    [
      ...inGroup("Panes", [...panes, ...amongPanes.map((offer) => ({ ...offer, disabled: lone }))]),
      ...inGroup("Tabs", moves),
      ...inGroup("Layouts", layouts),
    ],
    active && !narrow,
  );
}
