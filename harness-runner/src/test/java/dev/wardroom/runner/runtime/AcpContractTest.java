package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessCapability;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the synthetic agent that has every optional part of the protocol. */
class AcpContractTest extends HarnessContract {
    @Override
    AgentCommand agent() throws IOException {
        plant(configuration(), "");
        return Tools.standIn(HarnessKind.ACP, "acp-agent.mjs");
    }

    @Override
    List<HarnessCapability> offered() {
        return List.of(
                HarnessCapability.RESUME,
                HarnessCapability.FORK,
                HarnessCapability.IMPORT,
                HarnessCapability.COMPACT,
                HarnessCapability.SLASH_COMMANDS);
    }

    @Override
    Set<Trait> lacking() {
        return Set.of(Trait.DENIAL_REASON, Trait.EXIT_CODE);
    }

    @Override
    Path configuration() {
        return rig.home.resolve(".acp-agent/settings");
    }

    @Override
    Path sessions() {
        return rig.home.resolve(".acp-agent/sessions");
    }

    @Override
    String configuredModel() {
        return "one";
    }

    @Override
    String otherModel() {
        return "two";
    }

    @Override
    ApprovalRequest proposePlan() {
        return rig.ask("CALL propose {\"plan\":\"1. do it\"}");
    }

    @Test
    void hermesIsKnownByItsHandshakeWhateverStartedIt() {
        rig.agent = Tools.with(rig.agent, "AGENT_NAME", "hermes-agent");

        rig.fails("RUN touch made", "needs_full_access");
        assertThat(rig.folder.resolve("made")).doesNotExist();

        rig.mode(PermissionMode.FULL);
        rig.turn("RUN touch made");
        assertThat(rig.folder.resolve("made")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"COST_GOES_ON", "COST_RESTARTS"})
    void aRunningCostIsCountedOnceAcrossAResume(String habit) {
        rig.agent = Tools.with(rig.agent, habit, "1");
        rig.turn("SAY one");
        rig.turn("SAY two");
        rig.closeRuntime();
        rig.turn("SAY three");
        rig.turn("SAY four");

        assertThat(seen.events(RuntimeEvent.UsageReported.class))
                .extracting(report -> report.usage().costUsd())
                .filteredOn(Objects::nonNull)
                .containsExactly(0.25, 0.25, 0.25, 0.25);
    }
}
