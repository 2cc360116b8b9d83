import type { Answer, Question } from "@/api/types";
import { Choice, Input } from "@/ui/Field";

interface Reply {
  picked: string[];
  words: string;
}

/** By the question's place in the list. */
export type Replies = Partial<Record<number, Reply>>;

export const answersOf = (questions: Question[], replies: Replies): Answer[] =>
  questions.map(({ id }, index) => {
    const { picked = [], words = "" } = replies[index] ?? {};
    return { questionId: id, values: words.trim() ? [...picked, words.trim()] : picked };
  });

interface Props {
  group: string;
  question: Question;
  reply?: Reply;
  onReply: (reply: Reply) => void;
}

export function QuestionField({ group, question, reply = { picked: [], words: "" }, onReply }: Props) {
  const { text, options, multiple } = question;
  const { picked, words } = reply;
  const pick = (label: string) => {
    if (!multiple) return onReply({ picked: [label], words: "" });
    onReply({ words, picked: picked.includes(label) ? picked.filter((other) => other !== label) : [...picked, label] });
  };
  const prompt = options.length > 0 ? "Or in your own words" : "Your answer";
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5 pb-1">
      <legend className="wrap-anywhere mb-2 text-base">{text}</legend>
      {options.map(({ label, description }) => (
        <Choice
          key={label}
          type={multiple ? "checkbox" : "radio"}
          name={group}
          checked={picked.includes(label)}
          onChange={() => pick(label)}
          className="wrap-anywhere rounded-lg border px-3 py-2 hover:bg-hover has-checked:border-accent has-checked:bg-accent-soft"
        >
          <span className="font-medium">{label}</span>
          {description && <span className="block text-muted text-xs">{description}</span>}
        </Choice>
      ))}
      <Input
        aria-label={prompt}
        placeholder={prompt}
        value={words}
        onValue={(words) => onReply({ words, picked: multiple ? picked : [] })}
      />
    </fieldset>
  );
}
