import type { ReactNode } from "react";
import type { Attachment } from "@/api/types";
import { AttachmentLink } from "@/features/composer/attachments";
import { counted } from "@/lib/format";
import { Button } from "@/ui/Button";
import { useOpen } from "@/ui/Disclosure";

/** A pasted log would otherwise push the whole conversation out of view. */
const FOLD_AT = 3000;

interface Props {
  id: string;
  chatId: string;
  text: string;
  attachments: Attachment[];
  /** The line underneath. */
  children: ReactNode;
}

/** What a person wrote, exactly as they wrote it. */
export function Bubble({ id, chatId, text, attachments, children }: Props) {
  const [whole, setWhole] = useOpen(id);
  const folded = !whole && text.length > FOLD_AT;
  return (
    <article aria-label="Message" className="flex flex-col items-end gap-1 pt-4 pb-1 pl-8">
      <div className="flex flex-wrap items-end justify-end gap-1.5 empty:hidden">
        {attachments.map((attachment) => (
          <AttachmentLink key={attachment.id} chatId={chatId} attachment={attachment} />
        ))}
      </div>
      {text && (
        <p className="wrap-anywhere max-w-full whitespace-pre-wrap rounded-2xl rounded-br-md bg-accent-soft px-3.5 py-2 text-base">
          {folded ? `${text.slice(0, FOLD_AT)}…` : text}
        </p>
      )}
      {folded && (
        <Button small look="ghost" onClick={() => setWhole(true)}>
          Show all {counted(text.length, "character")}
        </Button>
      )}
      <div className="flex min-h-5 flex-wrap items-center justify-end gap-1.5 text-right text-muted text-xs">
        {children}
      </div>
    </article>
  );
}
