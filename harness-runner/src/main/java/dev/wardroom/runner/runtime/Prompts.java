package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.chat.Attachment;
import dev.wardroom.contracts.chat.Goal;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.process.HostFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** Makes a message and its attachments into a prompt. */
final class Prompts {
    private Prompts() {}

    static Prompt of(UUID chatId, String text, List<Attachment> attachments, ChatSource source, HostFiles files)
            throws InterruptedException {
        List<Prompt.Picture> pictures = new ArrayList<>();
        StringBuilder saved = new StringBuilder();
        for (Attachment attachment : attachments) {
            byte[] content = source.attachment(chatId, attachment.id());
            if (attachment.picture()) {
                pictures.add(new Prompt.Picture(
                        attachment.mediaType(), Base64.getEncoder().encodeToString(content)));
            } else {
                saved.append("\n- ").append(save(chatId, attachment, content, files));
            }
        }
        String separator = text.isBlank() ? "" : "\n\n";
        return new Prompt(saved.isEmpty() ? text : text + separator + "Attached files:" + saved, pictures);
    }

    /** Told with every message, so that no compaction loses it. A slash command would take it for its arguments. */
    static Prompt towards(Goal goal, Prompt prompt) {
        if (!goal.active() || prompt.text().startsWith("/")) {
            return prompt;
        }
        String budget = goal.tokenBudget() == null
                ? ""
                : " About " + (goal.tokenBudget() - goal.tokensUsed())
                        + " tokens are left for it, and you are stopped when they are used.";
        return new Prompt(
                prompt.text()
                        + "\n\nThe user has set a goal for this chat. Work towards it, and say when it is reached."
                        + budget + "\n<goal>" + goal.objective() + "</goal>",
                prompt.pictures());
    }

    private static String save(UUID chatId, Attachment attachment, byte[] content, HostFiles files) {
        try {
            return files.saveAttachment(chatId, attachment, content);
        } catch (IOException e) {
            throw new HarnessFailure(
                    "attachment_failed",
                    "The attachment " + attachment.name() + " could not be saved on the host (" + e
                            + "). Check its free space, then send your message again.");
        }
    }
}
