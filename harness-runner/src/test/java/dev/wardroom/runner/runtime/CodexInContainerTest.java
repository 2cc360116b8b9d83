package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real Codex, with a bwrap that fails as it does under a container's seccomp profile. */
@EnabledOnOs(OS.LINUX)
class CodexInContainerTest extends RigTest {
    private static final Path MOUNTS = Path.of("/proc/self/ns/mnt");

    private Path calls;

    @Override
    boolean inContainer() {
        return true;
    }

    @BeforeEach
    void refuseNamespaces() throws IOException {
        Path bin = Files.createDirectory(rig.home.resolve("bin"));
        calls = Files.createFile(bin.resolve("bwrap.calls"));
        Path bwrap = Files.writeString(bin.resolve("bwrap"), """
                #!/bin/sh
                if [ "$1" = --help ]; then echo --argv0 --perms --as-pid-1 --ro-bind-fd; exit; fi
                echo "$@" >> "$0.calls"
                echo 'bwrap: No permissions to create a new namespace' >&2
                exit 1
                """);
        Files.setPosixFilePermissions(bwrap, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(rig.folder.resolve("AGENTS.md"), "Be brief.");
        rig.agent = Tools.with(Tools.codex(rig.home, ""), "PATH", bin + ":" + System.getenv("PATH"));
    }

    @ParameterizedTest
    @EnumSource(names = {"ASK", "ACCEPT_EDITS", "PLAN"})
    void asksBeforeEveryWriteAndRunsWhatIsAllowedWithoutBubblewrap(PermissionMode mode) throws IOException {
        rig.mode(mode);
        decide("RUN touch made", Rig.deny("no"));
        assertThat(rig.folder.resolve("made")).doesNotExist();

        // Codex may pick another bwrap than ours, but any would give the command mounts of its own.
        decide("RUN readlink " + MOUNTS + " > made", Rig.ALLOW);
        assertThat(rig.folder.resolve("made"))
                .hasContent(Files.readSymbolicLink(MOUNTS).toString());

        rig.closeRuntime();
        // Accept edits answers for ordinary files itself.
        String edited = mode == PermissionMode.ACCEPT_EDITS ? ".hidden" : "edited.txt";
        decide("WRITE " + edited + " hello", Rig.deny("no"));
        assertThat(rig.folder.resolve(edited)).doesNotExist();

        decide("WRITE " + edited + " hello", Rig.ALLOW);
        assertThat(rig.folder.resolve(edited)).content().contains("hello");
        assertThat(seen.items(ItemKind.NOTICE)).isEmpty();
        // At its start Codex tries bwrap on /bin/true, whatever the policy.
        assertThat(Files.readAllLines(calls)).allMatch(call -> call.endsWith("/true"));
    }

    private void decide(String prompt, Decision decision) {
        ApprovalRequest request = rig.ask(prompt);
        rig.answer(request, decision);
        rig.ends(TurnStatus.COMPLETED);
    }
}
