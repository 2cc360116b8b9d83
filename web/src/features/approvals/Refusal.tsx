import { Button } from "@/ui/Button";
import { Input } from "@/ui/Field";

interface Props {
  label: string;
  placeholder: string;
  look?: "primary" | "danger";
  reason: string;
  onReason: (reason: string) => void;
  onBack: () => void;
}

/** Takes the place of a card's buttons while the person says no. */
export function Refusal({ label, placeholder, look = "danger", reason, onReason, onBack }: Props) {
  return (
    <>
      <Input
        autoFocus
        aria-label="Reason"
        placeholder={placeholder}
        className="flex-1 basis-64"
        value={reason}
        onValue={onReason}
        onKeyDown={(event) => event.key === "Escape" && onBack()}
      />
      <Button type="submit" look={look}>
        {label}
      </Button>
      <Button look="ghost" onClick={onBack}>
        Back
      </Button>
    </>
  );
}
