package dev.wardroom.session.turn;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HearingTest {
    private static final Instant LAST_HEARD = Instant.parse("2027-01-01T00:00:00Z");

    @Test
    void timeAsleepIsNotARunnersSilence() {
        var hearing = new Hearing();
        IntStream.rangeClosed(0, 10).forEach(look -> hearing.confirm(LAST_HEARD.plusSeconds(3L * look)));
        assertThat(hearing.silenceSince(LAST_HEARD)).hasSeconds(30);

        hearing.confirm(LAST_HEARD.plusSeconds(3600));
        hearing.confirm(LAST_HEARD.plusSeconds(3603));
        assertThat(hearing.silenceSince(LAST_HEARD)).hasSeconds(3);
    }
}
