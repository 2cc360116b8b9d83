import { FileCog } from "lucide-react";
import { revealHidden, Verbatim } from "@/features/content/Code";

/** The runner's name for the request to load a project's settings, whose input maps each path to its content. */
export const PROJECT_SETTINGS = "Project settings";

function filesIn(raw: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(raw));
  } catch {
    // Redaction can leave text that is no longer JSON.
    return [];
  }
}

export function SettingsFiles({ raw, root }: { raw: string; root?: string }) {
  const files = filesIn(raw);
  if (files.length === 0) return <Verbatim text={raw} language="json" />;
  return files.map(([path, content]) => (
    <figure key={path} className="flex flex-col gap-1.5">
      <figcaption className="wrap-anywhere flex gap-2 font-mono text-xs">
        <FileCog className="text-muted" />
        {revealHidden(root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path)}
      </figcaption>
      <Verbatim text={typeof content === "string" ? content : JSON.stringify(content, null, 2)} language="json" />
    </figure>
  ));
}
