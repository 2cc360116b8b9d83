/** Typed and not yet taken. The runner refuses a client that is far ahead of the program. */
const WINDOW = 64 * 1024;
const FRAME = 16 * 1024;

/** Input that the terminal has not confirmed, kept so that a new connection can send it again. */
export class Unsent {
  /** How much has been confirmed. */
  typed = 0;
  private sent = 0;
  private pieces: Uint8Array<ArrayBuffer>[] = [];
  /** How many of the pieces are on their way. */
  private under = 0;

  get isEmpty() {
    return this.pieces.length === 0;
  }

  add(bytes: Uint8Array<ArrayBuffer>) {
    for (let at = 0; at < bytes.length; at += FRAME) this.pieces.push(bytes.subarray(at, at + FRAME));
  }

  /** What may be sent now. */
  *due() {
    for (
      let piece = this.pieces[this.under];
      piece && this.sent - this.typed < WINDOW;
      piece = this.pieces[this.under]
    ) {
      this.under++;
      this.sent += piece.length;
      yield piece;
    }
  }

  confirm(offset: number) {
    for (let piece = this.pieces[0]; piece && this.typed + piece.length <= offset; piece = this.pieces[0]) {
      this.pieces.shift();
      this.under--;
      this.typed += piece.length;
    }
  }

  /** For a new connection. */
  rewind() {
    this.sent = this.typed;
    this.under = 0;
  }
}
