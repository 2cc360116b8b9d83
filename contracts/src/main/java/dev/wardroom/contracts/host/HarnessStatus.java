package dev.wardroom.contracts.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param path the executable, if one was found
 * @param searched the folders looked in, in order
 * @param signInCommand what to run in a terminal on the host
 * @param problem why an executable that was found does not work
 */
public record HarnessStatus(
        HarnessKind harness,
        String name,
        @Nullable String path,
        @Nullable String version,
        SignInState signIn,
        String signInCommand,
        String npmPackage,
        List<String> searched,
        @Nullable String problem) {}
