package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AcpTest extends RigTest {
    @BeforeEach
    void useTheSyntheticAgent() {
        rig.agent = Tools.with(Tools.synthetic(HarnessKind.ACP), "SYNTH_STATE_DIR", rig.home.toString());
    }

    @Test
    void isNotStartedWhereNoToolsAreAllowed() {
        rig.toolless = true;

        assertThat(rig.fails("SAY hello", "tools_stay_on")).contains("tools cannot be turned off");
        assertThat(rig.launches()).isZero();
    }

    @Test
    void asksAndHearsTheAnswer() {
        ApprovalRequest request = rig.ask("ASK");
        assertThat(request.arguments().command()).isEqualTo("touch approved.txt");
        rig.answer(request, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        assertThat(seen.reply()).startsWith("ANSWER allow");

        rig.answer(rig.ask("ASK"), Rig.deny(null));
        rig.ends(TurnStatus.COMPLETED);
        assertThat(seen.reply()).startsWith("ANSWER deny");
        assertThat(seen.items(ItemKind.TOOL)).extracting(Item::text).containsExactly("done", "denied");
    }

    @Test
    void stopCancelsAndKeepsTheRuntime() {
        rig.ask("ASK");
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);

        assertThat(seen.requests()).isEmpty();
        assertThat(rig.turn("SAY still here")).isEqualTo("still here");
        assertThat(rig.launches()).isEqualTo(1);
    }

    @Test
    void resumesWithoutRepeatingTheHistory() throws IOException {
        rig.turn("SAY before");
        rig.closeRuntime();
        rig.turn("SAY after");

        assertThat(seen.items()).extracting(Item::text).containsExactly("before", "after");
        String session = seen.events(RuntimeEvent.SessionNamed.class).getLast().nativeSessionId();
        assertThat(Files.readString(rig.home.resolve("acp/" + session + ".jsonl")))
                .contains("SAY before", "SAY after");
    }
}
