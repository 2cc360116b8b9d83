package dev.wardroom.runner.runtime;

import org.junit.jupiter.api.Tag;

@Tag("long")
class SshRetirementTest extends RetirementTest {
    @Override
    boolean overSsh() {
        return true;
    }
}
