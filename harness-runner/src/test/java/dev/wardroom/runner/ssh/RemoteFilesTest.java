package dev.wardroom.runner.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wardroom.contracts.chat.Attachment;
import dev.wardroom.runner.process.HostFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RemoteFilesTest extends SshTest {
    /** The host is this machine, so the runner's own answers say what is right. */
    @Test
    void answersAsTheRunnersOwnMachineDoes() throws IOException {
        Path folder = Files.createDirectories(home.resolve("Ann's \"app\" *"));
        Files.createDirectories(folder.resolve("src/.git"));
        Files.createDirectories(folder.resolve("-Docs\nmore+"));
        Files.writeString(folder.resolve("src/a b.jsonl"), "one\ntwo 文档");
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        Files.write(folder.resolve("large"), large);
        Files.createSymbolicLink(folder.resolve("out"), home);
        Files.createSymbolicLink(folder.resolve("in"), folder.resolve("src/a b.jsonl"));
        Files.createSymbolicLink(folder.resolve("dangling"), root.resolve("nothing"));
        HostFiles remote = box().files();
        HostFiles local = hosts.of(null).files();
        String top = folder.toString();

        for (String name : List.of(
                "src",
                "src/a b.jsonl",
                "src/new/deep.txt",
                "large",
                "out/x",
                "in",
                "dangling",
                "../x",
                "src/../x",
                "new\n",
                "/nowhere/x",
                top + "/new")) {
            String path = folder.resolve(name).toString();
            assertThat(remote.within(top, name)).as(name).isEqualTo(local.within(top, name));
            assertThat(remote.read(path)).as(name).isEqualTo(local.read(path));
            assertThat(remote.mayExist(path)).as(name).isEqualTo(local.mayExist(path));
            assertThat(remote.isFolder(path)).as(name).isEqualTo(local.isFolder(path));
        }
        assertThat(remote.within(top, "in")).contains("src/a b.jsonl");
        assertThat(remote.hasLine(top, "a b.jsonl", Pattern.compile("two.*"))).isTrue();
        assertThat(remote.hasLine(top, "a b.jsonl", Pattern.compile("three"))).isFalse();
        Files.writeString(folder.resolve("-Docs\nmore+/a\nb.jsonl"), "");
        assertThat(remote.filesBelow(top, ".jsonl"))
                .extracting(HostFiles.Entry::path)
                .containsExactlyInAnyOrder(top + "/src/a b.jsonl", top + "/-Docs\nmore+/a\nb.jsonl");
        assertThat(remote.filesBelow(top + "/missing", ".jsonl")).isEmpty();
        assertThat(box().folders().subfolders(folder, 10))
                .hasSize(3)
                .isEqualTo(hosts.of(null).folders().subfolders(folder, 10));
        try (InputStream content = remote.open(top + "/large")) {
            assertThatThrownBy(() -> remote.open(top + "/missing")).isInstanceOf(NoSuchFileException.class);
            assertThat(content.readAllBytes()).isEqualTo(large);
        }
    }

    @Test
    void attachmentsArriveWholeAndGoWithTheirChatEvenAfterARestart() throws IOException {
        byte[] content = new byte[5 << 20];
        new Random(1).nextBytes(content);
        UUID chatId = UUID.randomUUID();

        Path saved = Path.of(box().files()
                .saveAttachment(
                        chatId,
                        new Attachment(UUID.randomUUID(), "../it's.bin", "application/octet-stream", content.length),
                        content));

        assertThat(saved).startsWith(home).hasFileName("__it_s.bin").hasBinaryContent(content);
        assertThat(Path.of(box().files().keep("a setting"))).hasContent("a setting");
        try (SshHosts restarted = runner()) {
            restarted.deleteAttachments(chatId);
        }
        assertThat(saved).doesNotExist();
    }
}
