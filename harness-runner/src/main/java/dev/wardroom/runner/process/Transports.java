package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.SshTarget;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The hosts of a runner. */
public interface Transports {
    /** Connects only once something is asked of it. Without a target, the runner's own machine. */
    Transport of(@Nullable SshTarget target);

    /** On whichever host the chat had them. */
    void deleteAttachments(UUID chatId) throws IOException;
}
