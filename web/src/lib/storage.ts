/** JSON values in the browser's storage, each under a key of its own so that tabs do not overwrite each other. */
export class Shelf<T> {
  private readonly prefix: string;

  constructor(
    name: string,
    private readonly storage: Storage = localStorage,
  ) {
    this.prefix = `wardroom.${name}.`;
  }

  get(key: string): T | undefined {
    const text = this.storage.getItem(this.prefix + key);
    return text === null ? undefined : JSON.parse(text);
  }

  keys(): string[] {
    return Array.from({ length: this.storage.length }, (_, index) => this.storage.key(index) ?? "")
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
  }

  all(): T[] {
    return this.keys().flatMap((key) => this.get(key) ?? []);
  }

  /**
   * Tells of what other tabs put or remove.
   *
   * @returns what ends it
   */
  watch(listener: (key: string) => void) {
    const tell = ({ key }: StorageEvent) => key?.startsWith(this.prefix) && listener(key.slice(this.prefix.length));
    window.addEventListener("storage", tell);
    return () => window.removeEventListener("storage", tell);
  }

  /** @returns false when the storage is full */
  put(key: string, value: T): boolean {
    try {
      this.storage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  remove(key: string) {
    this.storage.removeItem(this.prefix + key);
  }
}
