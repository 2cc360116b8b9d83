package dev.wardroom.runner.runtime;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Each harness's whole contract again, through sshd and a jump host, in a folder with a space and a quote. */
@Tag("long")
class SshContractTest {
    @Nested
    class Claude extends ClaudeContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }

    @Nested
    class OpenCode extends OpenCodeContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }

    @Nested
    class Acp extends AcpContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }

    @Nested
    class Gemini extends GeminiContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }

    @Nested
    class Hermes extends HermesContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }

    @Nested
    class Codex extends CodexContractTest {
        @Override
        boolean overSsh() {
            return true;
        }
    }
}
