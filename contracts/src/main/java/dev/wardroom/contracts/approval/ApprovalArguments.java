package dev.wardroom.contracts.approval;

import dev.wardroom.contracts.chat.FileChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person is asked to consent to.
 *
 * @param folder where a command would run
 * @param reason the harness's reason for asking
 * @param plan Markdown
 * @param raw a tool's arguments, or an unknown request, as indented JSON
 */
public record ApprovalArguments(
        @Nullable String tool,
        @Nullable String command,
        @Nullable String folder,
        @Nullable String reason,
        @Nullable List<FileChange> changes,
        @Nullable List<Question> questions,
        @Nullable String plan,
        @Nullable String raw) {
    public static final ApprovalArguments NONE = new ApprovalArguments(null, null, null, null, null, null, null, null);
}
