package dev.wardroom.runner.harness;

import dev.wardroom.runner.process.HostFiles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a conversation takes place.
 *
 * @param attachments the folder in which the chat's attached files are saved
 * @param resume the native session to carry on
 * @param projectSettings whether the CLI may load the settings that came with the folder
 * @param environment all of the CLI's variables
 * @param signInCommand as a person types it to reach this host, or empty if the harness has no CLI of its own
 */
public record Workplace(
        HostFiles files,
        String folder,
        @Nullable String attachments,
        @Nullable String resume,
        boolean projectSettings,
        Map<String, String> environment,
        String signInCommand) {
    @Override
    public String toString() {
        return "Workplace[" + folder + "]";
    }
}
