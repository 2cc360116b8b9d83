import type { Project } from "@/api/types";
import { ConfirmDialog } from "@/ui/prompts";
import { deleteProject } from "./queries";

interface Props {
  project: Project;
  onDeleted?: () => void;
  onClose: () => void;
}

export function DeleteProjectDialog({ project, onDeleted, onClose }: Props) {
  return (
    <ConfirmDialog
      title="Delete this project?"
      action="Delete project"
      run={() => deleteProject(project.id).then(onDeleted)}
      onClose={onClose}
    >
      “{project.name}”, its chats and its rules are deleted for good.{" "}
      {project.folders.length > 1 ? "Its folders stay as they are." : `The folder ${project.folder} stays as it is.`}
    </ConfirmDialog>
  );
}
