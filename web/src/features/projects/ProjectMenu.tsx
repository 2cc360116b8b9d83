import { FolderInput, Import, Pencil, SquareTerminal, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Project } from "@/api/types";
import { perform } from "@/features/commands/dispatch";
import { useSeveralHosts } from "@/features/hosts/queries";
import { ImportDialog } from "@/features/lineage/ImportDialog";
import { goToNewTerminal } from "@/features/terminals/commands";
import { ActionMenu } from "@/ui/Menu";
import { ConfirmDialog, RenameDialog } from "@/ui/prompts";
import { FolderDialog } from "./FolderDialog";
import { FoldersDialog } from "./FoldersDialog";
import { changeProject, deleteProject } from "./queries";

export function ProjectMenu({ project, className }: { project: Project; className?: string }) {
  const [asking, setAsking] = useState<"import" | "rename" | "move" | "delete">();
  const several = useSeveralHosts();
  const close = () => setAsking(undefined);
  return (
    <>
      <ActionMenu
        small
        className={className}
        label={`Actions for project ${project.name}`}
        actions={[
          {
            label: "New terminal",
            icon: SquareTerminal,
            run: () => perform(() => goToNewTerminal({ projectId: project.id })),
          },
          { label: "Import a session", icon: Import, run: () => setAsking("import") },
          { label: "Rename", icon: Pencil, run: () => setAsking("rename") },
          { label: several ? "Hosts and folders" : "Change folder", icon: FolderInput, run: () => setAsking("move") },
          { label: "Delete", icon: Trash2, danger: true, run: () => setAsking("delete") },
        ]}
      />
      {asking === "import" && <ImportDialog project={project} onClose={close} />}
      {asking === "rename" && (
        <RenameDialog
          title="Rename project"
          current={project.name}
          run={(name) => changeProject(project.id, { name })}
          onClose={close}
        />
      )}
      {asking === "move" &&
        (several ? (
          <FoldersDialog project={project} onClose={close} />
        ) : (
          <FolderDialog project={project} hostId={project.hostId} onClose={close} />
        ))}
      {asking === "delete" && (
        <ConfirmDialog
          title="Delete this project?"
          action="Delete project"
          run={() => deleteProject(project.id)}
          onClose={close}
        >
          “{project.name}”, its chats and its rules are deleted for good.{" "}
          {project.folders.length > 1
            ? "Its folders stay as they are."
            : `The folder ${project.folder} stays as it is.`}
        </ConfirmDialog>
      )}
    </>
  );
}
