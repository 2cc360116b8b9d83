package dev.wardroom.contracts.terminal;

import dev.wardroom.contracts.host.AgentCommand;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What session-service asks a runner to open. */
public record TerminalOrder(
        UUID id,
        UUID ownerId,
        UUID hostId,
        @Nullable UUID projectId,
        @Nullable UUID chatId,
        @Nullable Shell shell,
        @Nullable SignIn signIn) {
    public record Shell(String name, String folder) {}

    /** @param browserElsewhere whether the person's browser is on another machine than the server */
    public record SignIn(AgentCommand agent, boolean browserElsewhere) {}
}
