export function LineCounts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="flex shrink-0 gap-1.5 font-mono font-normal text-xs">
      {added > 0 && <span className="text-good">+{added.toLocaleString("en")}</span>}
      {removed > 0 && <span className="text-bad">−{removed.toLocaleString("en")}</span>}
    </span>
  );
}
