package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.runner.Launch;
import java.util.UUID;

/** What a runner must ask session-service for, because it is secret or large. */
public interface ChatSource {
    Launch launch(UUID chatId) throws InterruptedException;

    byte[] attachment(UUID chatId, UUID attachmentId) throws InterruptedException;
}
