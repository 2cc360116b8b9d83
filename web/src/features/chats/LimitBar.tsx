import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Hourglass } from "lucide-react";
import { useState } from "react";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";
import type { Chat } from "@/api/types";
import { HandOffDialog } from "@/features/lineage/HandOffDialog";
import { Button } from "@/ui/Button";
import { TONES } from "@/ui/States";
import { Moment, useIsPast } from "@/ui/Time";

/** The ways on from a provider's limit. */
export function LimitBar({ chat }: { chat: Chat }) {
  const [handingOff, setHandingOff] = useState(false);
  const resume = useMutation({
    mutationFn: (wanted: boolean) =>
      call(
        wanted ? api.PUT("/chats/{id}/resumption", byId(chat.id)) : api.DELETE("/chats/{id}/resumption", byId(chat.id)),
      ),
    onSettled: () => refresh("chat", chat.id),
  });
  const past = useIsPast(chat.limit?.resetsAt);
  const dialog = handingOff && <HandOffDialog chat={chat} onClose={() => setHandingOff(false)} />;
  if (!chat.limit || chat.status !== "idle" || chat.archived) return dialog;
  const { resetsAt, resumes } = chat.limit;
  const time = resetsAt && <Moment at={resetsAt} />;
  return (
    <section
      aria-label="Provider limit"
      className={clsx(
        "flex flex-wrap items-center gap-2 rounded-lg py-1.5 pr-1.5 pl-3",
        TONES[resumes ? "accent" : "warn"],
      )}
    >
      <Hourglass />
      <p className="min-w-48 flex-1">
        {!time && "The provider has not said when its limit resets."}
        {time && (resumes ? "This chat resumes by itself on " : `The limit ${past ? "was reset" : "resets"} on `)}
        {time}
      </p>
      <div className="ml-auto flex gap-1.5">
        {time && (
          <Button small busy={resume.isPending} onClick={() => resume.mutate(!resumes)}>
            {resumes ? "Don’t resume" : past ? "Resume now" : "Resume then"}
          </Button>
        )}
        <Button small onClick={() => setHandingOff(true)}>
          Hand off
        </Button>
      </div>
      {dialog}
    </section>
  );
}
