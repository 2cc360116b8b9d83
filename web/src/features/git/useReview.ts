import { useMe } from "@/features/account/me";
import { Shelf } from "@/lib/storage";
import { createStore } from "@/lib/store";
import { toast } from "@/ui/Toasts";
import type { LineComment } from "./comments";

/** A person's unsent comments in a chat. They are stored as they are typed, so a reload loses none. */
export class Review {
  readonly comments;

  constructor(private readonly shelf: Shelf<LineComment>) {
    this.comments = createStore(shelf.all());
    // Another tab may have sent them.
    window.addEventListener("storage", () => this.comments.set(shelf.all()));
  }

  put(comment: LineComment) {
    if (!this.shelf.put(comment.id, comment))
      toast("This browser's storage is full, so a reload would lose this comment.");
    this.comments.set([...this.comments.get().filter(({ id }) => id !== comment.id), comment]);
  }

  remove(...gone: LineComment[]) {
    const ids = new Set(gone.map(({ id }) => id));
    for (const id of ids) this.shelf.remove(id);
    this.comments.set(this.comments.get().filter(({ id }) => !ids.has(id)));
  }
}

const reviews = new Map<string, Review>();

export function useReview(chatId: string) {
  const name = `review.${useMe().id}.${chatId}`;
  const review = reviews.get(name) ?? new Review(new Shelf(name));
  reviews.set(name, review);
  return review;
}
