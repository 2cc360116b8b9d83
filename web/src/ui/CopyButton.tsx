import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "./Button";
import { toast } from "./Toasts";

/** `navigator.clipboard` exists only on HTTPS and localhost; the copy command works on every address. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari runs the command only while something is selected.
  const holder = document.body.appendChild(document.createElement("span"));
  holder.textContent = ".";
  getSelection()?.selectAllChildren(holder);
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  holder.remove();
  return copied;
}

export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      small
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : label}
      className={className}
      onClick={() => (copy(text) ? setCopied(true) : toast("The browser refused to copy. Select the text instead."))}
    />
  );
}

/** A command or a link that the person takes elsewhere. */
export function Copyable({ text, label = "Copy command" }: { text: string; label?: string }) {
  return (
    <div className="flex items-center gap-2 rounded-lg border bg-sunken py-1 pr-1 pl-2.5 text-ink">
      <code className="wrap-anywhere min-w-0 flex-1 text-left text-xs">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
