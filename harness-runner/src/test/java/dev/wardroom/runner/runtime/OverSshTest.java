package dev.wardroom.runner.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.runner.ssh.Sshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real Claude Code through sshd and a jump host. {@link SshContractTest} has every case of every harness. */
class OverSshTest extends RigTest {
    @Override
    boolean overSsh() {
        return true;
    }

    @BeforeEach
    void useClaudeCode() {
        rig.agent = Tools.claude();
        rig.mode(PermissionMode.FULL);
    }

    @Test
    void aCutLinkInterruptsTheTurnAndTheNextMessageReapsAndResumes() throws IOException {
        rig.turn("SAY first", rig.attach("notes.txt", "text/plain", "remember".getBytes(UTF_8)));
        String job = rig.home.resolve("job.sh").toString();
        Files.writeString(Path.of(job), "trap '' TERM HUP\nfor i in $(seq 120); do sleep 1; done\n");
        rig.send("RUN (setsid sh '%s' >/dev/null 2>&1 &); sh '%s'".formatted(job, job));
        rig.until(() -> Tools.running(job).size() >= 2);
        assertThat(rig.sshd
                        .processes()
                        .map(process -> process.info().commandLine().orElse("")))
                .anyMatch(line -> line.contains("stream-json"))
                .noneMatch(line -> line.contains(Tools.KEY));

        rig.sshd.jump.cut();

        rig.ends(TurnStatus.INTERRUPTED);
        assertThat(seen.errorCodes()).containsExactly("link_lost");
        assertThat(rig.turn("RECALL")).contains("SAY first");
        assertThat(Tools.running(job)).isEmpty();
        assertThat(rig.launches()).isEqualTo(2);
    }

    @Test
    void aChangedHostKeyFailsTheTurnBeforeAnythingIsSent() throws IOException {
        Sshd.newKey(rig.sshd.host.key, "");

        assertThat(rig.fails("SAY hello", "host_key_changed")).contains("inner");
        assertThat(rig.launches()).isZero();
    }
}
