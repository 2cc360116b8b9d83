package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.MissingSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What stands between the runner's processes and a server on the same machine. */
public sealed interface Sandbox permits Bubblewrap, Sandbox.Absent {
    /** For a runner with no server beside it, such as one in a container. */
    Sandbox NEEDLESS = new Absent(Optional.empty());

    /** The command that runs this one inside. */
    List<String> around(List<String> command, String folder) throws IOException;

    /** Whether a file is out of an agent's sight, so that the runner must not read it at an agent's word either. */
    boolean hides(Path file) throws IOException;

    /** Present if there is something to hide, and it is not hidden. */
    Optional<MissingSandbox> missing();

    static Sandbox lacking(MissingSandbox missing) {
        return new Absent(Optional.of(missing));
    }

    record Absent(Optional<MissingSandbox> missing) implements Sandbox {
        @Override
        public List<String> around(List<String> command, String folder) {
            return command;
        }

        @Override
        public boolean hides(Path file) {
            return false;
        }
    }
}
