import { ChevronDown, ChevronUp, Send } from "lucide-react";
import { useState } from "react";
import { counted } from "@/lib/format";
import { Button } from "@/ui/Button";
import { CommentCard } from "./CommentCard";
import { inOrder, type LineComment } from "./comments";

interface Props {
  comments: LineComment[];
  archived: boolean;
  sendable: boolean;
  onDelete: (comment: LineComment) => void;
  onSend: () => void;
}

/** Every unsent comment, also those on files that no longer differ. */
export function ReviewBar({ comments, archived, sendable, onDelete, onSend }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div className="flex max-h-[45%] shrink-0 flex-col border-t">
      {open && (
        <div className="min-h-0 overflow-y-auto border-b bg-sunken">
          {inOrder(comments).map((comment) => (
            <CommentCard
              key={comment.id}
              comment={comment}
              about={`${comment.path},`}
              onDelete={() => onDelete(comment)}
            />
          ))}
        </div>
      )}
      <div className="flex items-center justify-between gap-2 p-2">
        <Button
          small
          look="ghost"
          icon={open ? ChevronDown : ChevronUp}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {counted(comments.length, "comment")}
        </Button>
        <Button small look="primary" icon={Send} disabled={!sendable} onClick={onSend}>
          {archived ? "Restore the chat to send" : "Send to the agent"}
        </Button>
      </div>
    </div>
  );
}
