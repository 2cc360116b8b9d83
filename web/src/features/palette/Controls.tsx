import { Keys } from "@/features/commands/Keys";
import { commands, GROUPS, inOrder } from "@/features/commands/registry";
import { useStore } from "@/lib/store";
import { EntryList } from "./EntryList";
import type { ListProps } from "./Palette";
import { rank } from "./rank";

export function Controls(props: ListProps) {
  const { query } = props.request;
  const typed = query.trim() !== "";
  const entries = inOrder(useStore(commands))
    .filter(({ hidden, disabled }) => !hidden && !disabled)
    .map(({ id, title, group, icon, keys, keywords = "", run }) => ({
      id: encodeURIComponent(id),
      title,
      group,
      icon,
      detail: typed ? group : undefined,
      keywords: `${group} ${keywords}`,
      aside: keys && <Keys of={keys} />,
      open: () => run(),
    }));
  const sections = typed
    ? [{ name: "Commands", entries: rank(entries, query) }]
    : GROUPS.map((name) => ({ name, entries: entries.filter(({ group }) => group === name) }));
  return <EntryList {...props} sections={sections} />;
}
