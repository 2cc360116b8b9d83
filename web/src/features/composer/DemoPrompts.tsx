import { Sparkles } from "lucide-react";
import { useMe } from "@/features/account/me";
import { useOutbox } from "@/features/outbox/useOutbox";
import { Button } from "@/ui/Button";

export function DemoPrompts({ chatId }: { chatId: string }) {
  const { demoPrompts } = useMe();
  const outbox = useOutbox();
  if (!demoPrompts) return null;
  return (
    <fieldset aria-label="Things to try" className="-m-1 flex min-w-0 gap-1.5 overflow-x-auto p-1 @xl:flex-wrap">
      {demoPrompts.map(({ label, text }) => (
        <Button
          key={label}
          small
          icon={Sparkles}
          className="rounded-full! px-2.5 *:text-accent"
          onClick={() => outbox.add(chatId, text, [])}
        >
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
