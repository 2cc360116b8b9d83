import { TriangleAlert } from "lucide-react";
import { Button } from "@/ui/Button";
import { Empty } from "@/ui/States";

export function Failure({ error }: { error: unknown }) {
  return (
    <Empty icon={TriangleAlert} title="This page could not be shown">
      <p className="mb-4">{error instanceof Error ? error.message : String(error)}</p>
      <Button onClick={() => location.reload()}>Reload</Button>
    </Empty>
  );
}
