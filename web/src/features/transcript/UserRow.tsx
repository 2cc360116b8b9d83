import type { Item } from "@/api/types";
import { useMe } from "@/features/account/me";
import { useOutbox } from "@/features/outbox/useOutbox";
import { useKept } from "@/lib/useKept";
import { Button } from "@/ui/Button";
import { Time } from "@/ui/Time";
import { Bubble } from "./Bubble";

const DOUBTS = {
  sending: undefined,
  delivered: undefined,
  unconfirmed: "Unconfirmed: the agent may not have got this.",
  undelivered: "Not delivered: the turn ended before the agent got this.",
};

export function UserRow({ chatId, item }: { chatId: string; item: Item }) {
  const me = useMe();
  const outbox = useOutbox();
  const [resent, setResent] = useKept(`resent:${item.id}`, false);
  const message = item.detail?.message;
  const text = item.text ?? "";
  const attachments = message?.attachments ?? [];
  const doubt = message && DOUBTS[message.delivery];
  const resend = () => {
    setResent(true);
    outbox.add(chatId, text, attachments);
  };
  return (
    <Bubble chatId={chatId} text={text} attachments={attachments}>
      {doubt && (
        <>
          <span className="text-warn">{doubt}</span>
          <Button small disabled={resent} onClick={resend}>
            {resent ? "Resent" : "Resend"}
          </Button>
        </>
      )}
      {message && message.author !== me.name && <span>{message.author} ·</span>}
      {message?.delivery === "sending" ? "Accepted" : item.createdAt && <Time at={item.createdAt} />}
    </Bubble>
  );
}
