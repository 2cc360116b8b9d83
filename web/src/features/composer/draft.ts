import type { Attachment } from "@/api/types";
import { useMe } from "@/features/account/me";
import { Shelf } from "@/lib/storage";
import { createStore, type Store } from "@/lib/store";

export interface Content {
  text: string;
  attachments: Attachment[];
}

const EMPTY: Content = { text: "", attachments: [] };

const shelf = new Shelf<Content>("draft");

/** What is in one chat's composer. Every change is stored at once, so that a reload or a crash keeps it. */
export class Draft {
  readonly content: Store<Content>;
  /** False while the browser's storage has no room for it. */
  saved = true;

  constructor(private readonly key: string) {
    this.content = createStore(shelf.get(key) ?? EMPTY);
  }

  change(part: Partial<Content>) {
    const content = { ...this.content.get(), ...part };
    const isEmpty = !content.text && content.attachments.length === 0;
    if (isEmpty) shelf.remove(this.key);
    this.saved = isEmpty || shelf.put(this.key, content);
    this.content.set(content);
  }

  append({ text = "", attachments = [] }: Partial<Content>) {
    const current = this.content.get();
    this.change({
      text: [current.text, text].filter(Boolean).join("\n\n"),
      attachments: [...current.attachments, ...attachments],
    });
  }

  clear() {
    this.change(EMPTY);
  }
}

const drafts = new Map<string, Draft>();

export function useDraft(chatId: string): Draft {
  const key = `${useMe().id}.${chatId}`;
  const draft = drafts.get(key) ?? new Draft(key);
  drafts.set(key, draft);
  return draft;
}
