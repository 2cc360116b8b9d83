package dev.wardroom.contracts.host;

import java.util.List;
import java.util.Map;

/**
 * How to start an agent's CLI.
 *
 * @param command replaces the detected executable, unless it is empty
 * @param passEnv names of the host's own variables that the CLI gets too
 */
public record AgentCommand(HarnessKind harness, List<String> command, Map<String, String> env, List<String> passEnv) {
    @Override
    public String toString() {
        return "AgentCommand[" + harness + ", env " + env.keySet() + "]";
    }
}
