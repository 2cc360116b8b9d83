package dev.wardroom.runner.terminal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.terminal.TerminalFrames.Sized;
import dev.wardroom.runner.terminal.TerminalFrames.Start;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final Screen screen = new Screen(Duration.ofMillis(1));

    @Property(tries = 200, seed = "6")
    void theLatestBytesAreKeptHoweverTheyArrive(
            @ForAll @IntRange(min = 1, max = 50) int capacity,
            @ForAll @Size(max = 8) List<byte @Size(max = 120) []> writes) {
        Scrollback scrollback = new Scrollback(capacity);
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] bytes : writes) {
            scrollback.append(bytes, bytes.length);
            all.writeBytes(bytes);
        }
        assertThat(scrollback.read(scrollback.start(), 1000))
                .isEqualTo(Arrays.copyOfRange(all.toByteArray(), Math.max(0, all.size() - capacity), all.size()));
    }

    @Test
    void aReplayBeginsWithTheModesThatItLacksAndTheSequenceThatItCuts() {
        byte[] output =
                "\033[?1000h\033c\033[?1049;1h\033[?25l\033[?2026h\033[?25htext\033[38;5;208mtide".getBytes(US_ASCII);
        Scrollback scrollback = new Scrollback("208mtide".length());
        scrollback.append(output, output.length);
        assertThat(scrollback.preface()).isEqualTo("\033[?1049h\033[?1h\033[?25h\033[38;5;");
    }

    @Test
    void aStalledViewerLetsTheProgramGoOnAndIsToldOfTheGap() throws InterruptedException {
        Screen.Viewer viewer = screen.attach(null, () -> {});
        viewer.next();
        byte[] flood = new byte[Screen.REPLAY_BYTES];
        screen.write(flood, flood.length);
        screen.write(flood, 7);
        assertThat(viewer.next().notes()).containsExactly(new Start(7, 0, ""));
    }

    @Test
    void onlyTheFirstViewerAnswersWhatWasAskedBeforeItAndOneLeadsAtATime() throws InterruptedException {
        screen.write(new byte[5], 5);
        Screen.Viewer first = screen.attach(null, () -> {});
        Screen.Viewer second = screen.attach(null, () -> {});
        assertThat(first.next().notes()).containsExactly(new Sized(80, 24, true), new Start(0, 0, ""));
        assertThat(second.next().notes()).containsExactly(new Sized(80, 24, false), new Start(0, 5, ""));

        second.lead(new Pty.Size(40, 30));
        assertThat(first.next().notes()).containsExactly(new Sized(40, 30, false));
        second.leave();
        assertThat(first.next().notes()).containsExactly(new Sized(40, 30, true));
    }
}
