import { Select } from "@/ui/Select";
import { useProjects } from "./queries";

export const useProjectOptions = () => useProjects().data?.map(({ id, name }) => ({ value: id, label: name })) ?? [];

export function ProjectFilter({ value = "", onValue }: { value?: string; onValue: (id?: string) => void }) {
  const options = [{ value: "", label: "All projects" }, ...useProjectOptions()];
  return <Select label="Project" value={value} options={options} onValue={(id) => onValue(id || undefined)} />;
}
