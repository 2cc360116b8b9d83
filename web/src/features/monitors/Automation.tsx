import { Pause, Play } from "lucide-react";
import { useMe } from "@/features/account/me";
import { Button } from "@/ui/Button";
import { Callout } from "@/ui/States";
import { useAutomation, useSwitchAutomation } from "./queries";

/** The one switch, which only the owner has. */
export function AutomationSwitch() {
  const automation = useAutomation().data;
  const change = useSwitchAutomation();
  if (useMe().role !== "owner" || !automation) return null;
  const { paused } = automation;
  return (
    <Button small icon={paused ? Play : Pause} busy={change.isPending} onClick={() => change.mutate(!paused)}>
      {paused ? "Resume all" : "Pause all"}
    </Button>
  );
}

/** Shown for as long as all automation is paused. */
export function AutomationNotice() {
  const automation = useAutomation().data;
  const change = useSwitchAutomation();
  const resume = useMe().role === "owner" && (
    <Button small aria-label="Resume automation" busy={change.isPending} onClick={() => change.mutate(false)}>
      Resume
    </Button>
  );
  if (!automation?.paused) return null;
  return (
    <Callout tone="warn" role="status" action={resume}>
      <b className="font-semibold">All automation is paused.</b>{" "}
      {automation.reason ?? "Nothing runs or is sent unless a person asks for it."}
    </Callout>
  );
}
