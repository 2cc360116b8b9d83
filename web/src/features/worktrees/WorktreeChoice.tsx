import { Link } from "@tanstack/react-router";
import type { NewWorktree } from "@/api/types";
import { Section } from "@/features/shell/Page";
import { Choice, TextField } from "@/ui/Field";

interface Props {
  value: NewWorktree | undefined;
  onValue: (value: NewWorktree | undefined) => void;
}

export function WorktreeChoice({ value, onValue }: Props) {
  const all = (
    <Link to="/worktrees" className="quiet-link shrink-0 text-muted">
      Clean up worktrees
    </Link>
  );
  return (
    <Section title="Where it works" action={all}>
      <div className="card divide-y">
        <Choice name="worktree" className="px-4 py-2.5" checked={!value} onChange={() => onValue(undefined)}>
          <span className="block font-medium">In place</span>
          <span className="block text-muted text-xs">It shares the files with you and with other chats.</span>
        </Choice>
        <div>
          <Choice name="worktree" className="px-4 py-2.5" checked={!!value} onChange={() => onValue({})}>
            <span className="block font-medium">In a new worktree</span>
            <span className="block text-muted text-xs">
              A git checkout of its own, on a new branch from the last commit. Uncommitted and ignored files stay
              behind.
            </span>
          </Choice>
          {value && (
            <div className="max-w-md pr-4 pb-3 pl-10.5">
              <TextField
                literal
                label="Branch"
                placeholder="Optional"
                value={value.branch ?? ""}
                onValue={(branch) => onValue({ branch })}
              />
            </div>
          )}
        </div>
      </div>
    </Section>
  );
}
