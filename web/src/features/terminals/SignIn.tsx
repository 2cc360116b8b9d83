import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import type { NewSignIn } from "@/api/types";
import { dialog } from "@/features/commands/dialogs";
import { Button } from "@/ui/Button";
import { useHasTerminals } from "./commands";
import { openSignIn } from "./queries";

/** Opens a terminal on the sign-in command that the server chooses. */
export function SignInButton({ to, label, small }: { to: NewSignIn; label?: string; small?: boolean }) {
  const open = useMutation({
    mutationFn: async () => {
      const { SignInDialog } = await import("./SignInDialog");
      const terminal = await openSignIn(to);
      // Not below this button, which goes once the CLI is signed in or its notice scrolls away.
      dialog.set(<SignInDialog terminal={terminal} onClose={() => dialog.set(null)} />);
    },
  });
  if (!useHasTerminals()) return null;
  return (
    <Button icon={LogIn} small={small} aria-label={label} busy={open.isPending} onClick={() => open.mutate()}>
      Sign in
    </Button>
  );
}
