package dev.wardroom.runner.harness;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.wardroom.runner.process.Child;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final class OutOfMemory extends OutputStream implements Child {
        @Override
        public void write(int value) {
            throw new OutOfMemoryError();
        }

        @Override
        public OutputStream input() {
            return this;
        }

        @Override
        public InputStream output() {
            return InputStream.nullInputStream();
        }

        @Override
        public boolean alive() {
            return true;
        }

        @Override
        public Set<Long> processes() {
            return Set.of();
        }

        @Override
        public Exit end() {
            return new Exit(143, "");
        }
    }

    @Test
    void aFrameThatCannotBeWrittenEndsTheWire() {
        Wire wire = new Wire("The CLI", new OutOfMemory(), _ -> {});
        wire.send(Frames.object("type", "user"));

        assertThatExceptionOfType(HarnessFailure.class)
                .isThrownBy(() -> wire.await(new CompletableFuture<>()))
                .extracting(HarnessFailure::code)
                .isEqualTo("send_failed");
    }
}
