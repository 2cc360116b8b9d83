import { useStore } from "@/lib/store";
import { Dialog } from "@/ui/Dialog";
import { Keys } from "./Keys";
import { commands, GROUPS } from "./registry";
import { isApple, LEADER, spell } from "./strokes";

/** Keys that belong to a field or a list, and so are no commands. */
const LOCAL = {
  "Lists and dialogs": [
    { title: "Previous or next row", keys: "ArrowUp ArrowDown" },
    { title: "Fold or unfold a row", keys: "ArrowLeft ArrowRight" },
    { title: "Open or confirm", keys: "Enter" },
    { title: "Open beside, in Jump", keys: "Mod+Enter" },
    { title: "Close, or go back to the pane", keys: "Escape" },
  ],
  "In a diff": [
    { title: "Previous or next line", keys: "ArrowUp ArrowDown" },
    { title: "Old or new side", keys: "ArrowLeft ArrowRight" },
    { title: "Select lines", keys: "Shift+ArrowUp Shift+ArrowDown" },
    { title: "Previous or next file", keys: "[ ]" },
    { title: "Comment", keys: "Enter" },
    { title: "Send all comments", keys: "Mod+Enter" },
  ],
  "Message box": [
    { title: "Send or queue", keys: "Enter" },
    { title: "New line", keys: "Shift+Enter" },
    { title: "Steer the running turn", keys: "Alt+Enter" },
  ],
};

export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  const bound = useStore(commands).flatMap(({ keys, ...command }) => (keys ? [{ ...command, keys }] : []));
  const groups = [
    ...GROUPS.map((name) => [name, bound.filter(({ group }) => group === name)] as const),
    ...Object.entries(LOCAL),
  ].filter(([, rows]) => rows.length > 0);
  return (
    <Dialog wide title="Keyboard shortcuts" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it has the focus first, so that the arrows scroll from the top */}
      <p tabIndex={0} className="mb-5 text-muted outline-none">
        Let go of {spell(LEADER)} before you press the key that follows it.
        {!isApple() && " In a terminal, Ctrl belongs to the shell: add Shift, as in Ctrl+Shift+G."}
      </p>
      <div className="columns-[17rem] gap-8">
        {groups.map(([name, rows]) => (
          <section key={name} className="mb-4 break-inside-avoid">
            <h3 className="mb-1 border-b pb-1 font-medium text-muted text-xs">{name}</h3>
            <dl>
              {rows.map(({ title, keys }) => (
                <div key={keys} className="flex min-h-7 items-center justify-between gap-3">
                  <dt className="wrap-anywhere">{title}</dt>
                  <dd className="flex">
                    <Keys always of={keys} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
