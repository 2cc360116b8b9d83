package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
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
    void aRunningCostIsCountedOnceAcrossAResume() {
        rig.turn("SAY one");
        rig.turn("SAY two");
        rig.closeRuntime();
        rig.turn("SAY three");
        rig.turn("SAY four");

        assertThat(seen.events(RuntimeEvent.UsageReported.class))
                .extracting(report -> report.usage().costUsd())
                .filteredOn(Objects::nonNull)
                .as("the first total after a resume is only a starting point")
                .containsExactly(0.25, 0.25, 0.25);
    }
}
