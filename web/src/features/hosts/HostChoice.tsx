import { Choice, FieldGroup } from "@/ui/Field";
import { Badge } from "@/ui/States";
import { useHosts } from "./queries";

export function HostChoice({ hostId, onChoose }: { hostId: string; onChoose: (id: string) => void }) {
  const hosts = useHosts().data ?? [];
  if (hosts.length < 2) return null;
  return (
    <FieldGroup label="Host" hint="The project can get a folder on other hosts later.">
      <div className="max-h-32 divide-y overflow-y-auto rounded-lg border">
        {hosts.map(({ id, name, online }) => (
          <Choice
            key={id}
            name="host"
            className="px-3 py-2"
            disabled={!online}
            checked={id === hostId}
            onChange={() => onChoose(id)}
          >
            <span className="flex items-center justify-between gap-2">
              <span className="truncate">{name}</span>
              {!online && <Badge tone="warn">Offline</Badge>}
            </span>
          </Choice>
        ))}
      </div>
    </FieldGroup>
  );
}
