import clsx from "clsx";
import { Circle, CircleCheck, CircleDot } from "lucide-react";
import type { Todo } from "@/api/types";

const LOOKS = {
  pending: { icon: Circle, label: "To do", mark: "text-muted", text: "" },
  inProgress: { icon: CircleDot, label: "In progress", mark: "text-accent", text: "font-medium" },
  completed: { icon: CircleCheck, label: "Done", mark: "text-good", text: "text-muted line-through" },
};

export function Todos({ todos }: { todos: Todo[] }) {
  return (
    <ul className="card flex flex-col gap-1.5 p-3">
      {todos.map((todo, index) => {
        const { icon: Icon, label, mark, text } = LOOKS[todo.status];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a to-do has no identity but its place
          <li key={index} className="flex gap-2">
            <Icon role="img" aria-label={label} className={clsx("mt-0.5", mark)} />
            <span className={clsx("wrap-anywhere", text)}>{todo.text}</span>
          </li>
        );
      })}
    </ul>
  );
}
