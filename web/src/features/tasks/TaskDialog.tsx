import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Task } from "@/api/types";
import { useProjectOptions } from "@/features/projects/ProjectFilter";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { FieldGroup, Segmented, TextAreaField, TextField } from "@/ui/Field";
import { SelectField } from "@/ui/Select";
import { changeTask, createTask } from "./queries";
import { LANES, PRIORITIES } from "./words";

type Text = Pick<Task, "title" | "detail" | "lane" | "priority">;

const BLANK: Text = { title: "", detail: "", lane: "user", priority: "normal" };

/** Edits the task, or adds one if there is none. */
export function TaskDialog({ task, projectId, onClose }: { task?: Task; projectId?: string; onClose: () => void }) {
  const projects = useProjectOptions();
  const [project = projects[0]?.value ?? "", setProject] = useState(projectId);
  // Only what was touched is sent, since a run may refresh the rest meanwhile.
  const [changes, setChanges] = useState<Partial<Text>>({});
  const change = (part: Partial<Text>) => setChanges({ ...changes, ...part });
  const text = { ...(task ?? BLANK), ...changes };
  const save = useMutation({
    mutationFn: () => (task ? changeTask(task.id, changes) : createTask({ ...BLANK, ...changes, projectId: project })),
    onSuccess: onClose,
    meta: { inline: true },
  });
  return (
    <Dialog title={task ? "Edit task" : "Add a task"} onClose={onClose}>
      <DialogForm
        action={task ? "Save" : "Add task"}
        disabled={!text.title.trim()}
        progress={save}
        onSubmit={save.mutate}
        onClose={onClose}
      >
        <TextField label="Title" value={text.title} onValue={(title) => change({ title })} />
        <TextAreaField label="Details" value={text.detail} onValue={(detail) => change({ detail })} />
        {!task && projects.length > 1 && (
          <SelectField label="Project" value={project} options={projects} onValue={setProject} />
        )}
        <FieldGroup label="Lane">
          <Segmented label="Lane" options={LANES} value={text.lane} onValue={(lane) => change({ lane })} />
        </FieldGroup>
        <FieldGroup label="Priority">
          <Segmented
            label="Priority"
            options={PRIORITIES}
            value={text.priority}
            onValue={(priority) => change({ priority })}
          />
        </FieldGroup>
      </DialogForm>
    </Dialog>
  );
}
