package dev.wardroom.runner.terminal;

/** The latest bytes of a terminal's output. An offset counts from the first byte that it ever wrote. */
final class Scrollback {
    private final byte[] ring;
    private final Modes forgotten = new Modes();
    private long end;

    Scrollback(int capacity) {
        ring = new byte[capacity];
    }

    long start() {
        return Math.max(0, end - ring.length);
    }

    long end() {
        return end;
    }

    void append(byte[] bytes, int length) {
        for (int done = 0; done < length; ) {
            int at = (int) (end % ring.length);
            int count = Math.min(length - done, ring.length - at);
            if (end >= ring.length) {
                forgotten.scan(ring, at, at + count);
            }
            System.arraycopy(bytes, done, ring, at, count);
            done += count;
            end += count;
        }
    }

    /** @param from at least {@link #start} */
    byte[] read(long from, int max) {
        byte[] bytes = new byte[(int) Math.min(max, end - from)];
        int at = (int) (from % ring.length);
        int first = Math.min(bytes.length, ring.length - at);
        System.arraycopy(ring, at, bytes, 0, first);
        System.arraycopy(ring, 0, bytes, first, bytes.length - first);
        return bytes;
    }

    /** What brings a fresh screen to the state in which the bytes from {@link #start} expect it. */
    String preface() {
        return forgotten.restoration();
    }
}
