import { FolderInput, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Project } from "@/api/types";
import { ActionMenu } from "@/ui/Menu";
import { ConfirmDialog, RenameDialog } from "@/ui/prompts";
import { MoveProjectDialog } from "./MoveProjectDialog";
import { changeProject, deleteProject } from "./queries";

export function ProjectMenu({ project, className }: { project: Project; className?: string }) {
  const [asking, setAsking] = useState<"rename" | "move" | "delete">();
  const close = () => setAsking(undefined);
  return (
    <>
      <ActionMenu
        small
        className={className}
        label={`Actions for project ${project.name}`}
        actions={[
          { label: "Rename", icon: Pencil, run: () => setAsking("rename") },
          { label: "Change folder", icon: FolderInput, run: () => setAsking("move") },
          { label: "Delete", icon: Trash2, danger: true, run: () => setAsking("delete") },
        ]}
      />
      {asking === "rename" && (
        <RenameDialog
          title="Rename project"
          current={project.name}
          run={(name) => changeProject(project.id, { name })}
          onClose={close}
        />
      )}
      {asking === "move" && <MoveProjectDialog project={project} onClose={close} />}
      {asking === "delete" && (
        <ConfirmDialog
          title="Delete this project?"
          action="Delete project"
          run={() => deleteProject(project.id)}
          onClose={close}
        >
          “{project.name}”, its chats and its rules are deleted for good. The folder {project.folder} stays as it is.
        </ConfirmDialog>
      )}
    </>
  );
}
