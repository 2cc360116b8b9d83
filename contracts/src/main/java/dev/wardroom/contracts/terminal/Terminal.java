package dev.wardroom.contracts.terminal;

import dev.wardroom.contracts.host.HarnessKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A shell, or a CLI's sign-in, on a pseudo-terminal of a host.
 *
 * @param ownerId who opened it. Nobody else sees it
 * @param folder where it started
 * @param signIn the CLI that it signs in, if it is not a shell
 * @param exit how it ended. Its output can still be read for an hour
 */
public record Terminal(
        UUID id,
        UUID ownerId,
        UUID hostId,
        @Nullable UUID projectId,
        @Nullable UUID chatId,
        String title,
        String folder,
        @Nullable HarnessKind signIn,
        Instant createdAt,
        @Nullable TerminalExit exit) {
    /** @param status absent if the link to its host was lost, or the host told none */
    public record TerminalExit(@Nullable Integer status, boolean linkLost) {}

    public Terminal ended(TerminalExit how) {
        return new Terminal(id, ownerId, hostId, projectId, chatId, title, folder, signIn, createdAt, how);
    }
}
