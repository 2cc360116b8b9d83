import { Pencil, Trash2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { usePaneFocused } from "@/features/workspace/pane";
import { submitOnEnter } from "@/lib/keys";
import { Button, IconButton } from "@/ui/Button";
import { TextArea } from "@/ui/Field";
import { type LineComment, whichLines } from "./comments";

const FRAME = "mx-3 my-2 max-w-2xl rounded-lg border bg-raised font-sans text-sm shadow-card";

interface EditorProps {
  comment: LineComment;
  onChange: (comment: LineComment) => void;
  onDone: () => void;
}

export function CommentEditor({ comment, onChange, onDone }: EditorProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const focused = usePaneFocused();
  // biome-ignore lint/correctness/useExhaustiveDependencies: it mounts anew when its line moves, perhaps while another pane is in use
  useEffect(() => {
    if (!focused) return;
    field.current?.focus();
    field.current?.setSelectionRange(field.current.textLength, field.current.textLength);
  }, []);
  const label = `Comment on ${whichLines(comment.lines)}`;
  return (
    <form
      // The list hides a row until it has measured it, and what is hidden cannot take the focus.
      className={`${FRAME} visible border-accent`}
      onSubmit={(event) => {
        event.preventDefault();
        onDone();
      }}
    >
      <TextArea
        ref={field}
        aria-label={label}
        placeholder="What should the agent change here?"
        maxLength={20_000}
        className="px-3 pt-2 outline-none"
        value={comment.text}
        onChange={(event) => onChange({ ...comment, text: event.target.value })}
        onKeyDown={(event) => (event.key === "Escape" ? onDone() : submitOnEnter(event))}
      />
      <div className="flex items-center justify-between gap-2 py-1.5 pr-1.5 pl-3 text-muted text-xs">
        {label}
        <Button small type="submit">
          Done
        </Button>
      </div>
    </form>
  );
}

interface CardProps {
  comment: LineComment;
  /** Goes before its line numbers. */
  about?: string;
  onEdit?: () => void;
  onDelete: () => void;
}

export function CommentCard({ comment, about = "On", onEdit, onDelete }: CardProps) {
  return (
    <div className={`${FRAME} flex items-start gap-0.5 py-1.5 pr-1.5 pl-3`}>
      <div className="wrap-anywhere min-w-0 flex-1 py-0.5">
        <p className="text-muted text-xs">{`${about} ${whichLines(comment.lines)}`}</p>
        <p className="whitespace-pre-wrap">{comment.text}</p>
      </div>
      {onEdit && <IconButton small icon={Pencil} label="Edit comment" onClick={onEdit} />}
      <IconButton small icon={Trash2} label="Delete comment" onClick={onDelete} />
    </div>
  );
}
