package dev.wardroom.contracts.runner;

import dev.wardroom.contracts.host.AgentCommand;
import org.jspecify.annotations.Nullable;

/**
 * What a runner needs to start a chat's runtime. It holds secrets, so it travels over HTTP only.
 *
 * @param nativeSessionId the session to resume
 */
public record Launch(
        AgentCommand agent, String folder, @Nullable String nativeSessionId) {}
