package dev.wardroom.runner.runtime;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class RigTest {
    Rig rig;
    Seen seen;

    boolean inContainer() {
        return false;
    }

    boolean overSsh() {
        return false;
    }

    @BeforeEach
    void startRig(@TempDir Path root) throws IOException {
        rig = new Rig(root, inContainer(), overSsh());
        seen = rig.seen;
    }

    @AfterEach
    void stopRig() throws InterruptedException {
        rig.close();
    }
}
