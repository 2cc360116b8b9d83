import type { UnknownHostKey } from "@/api/types";
import { Copyable } from "@/ui/CopyButton";
import { DialogForm } from "@/ui/Dialog";
import { useConfirmKey } from "./queries";

const LIST_FINGERPRINTS = 'for key in /etc/ssh/ssh_host_*_key.pub; do ssh-keygen -lf "$key"; done';

interface Props {
  hostId: string;
  shown: UnknownHostKey;
  onClose: () => void;
}

export function KeyConfirmation({ hostId, shown, onClose }: Props) {
  const confirm = useConfirmKey(hostId);
  return (
    <DialogForm
      action="Trust this key"
      progress={confirm}
      onSubmit={() => confirm.mutate(shown.fingerprint)}
      onClose={onClose}
    >
      <p className="wrap-anywhere">
        This is the first connection to {shown.jumpHost && "the jump host "}
        <code>{shown.host}</code>. It shows this {shown.type} key:
      </p>
      <Copyable text={shown.fingerprint} label="Copy fingerprint" />
      <p className="text-muted">
        Trust it only if the machine itself lists the same fingerprint. Otherwise someone may be standing in for it. Run
        this there to see:
      </p>
      <Copyable text={LIST_FINGERPRINTS} />
    </DialogForm>
  );
}
