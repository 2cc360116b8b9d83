package dev.wardroom.session.chat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The limit at which a chat's last turn failed.
 *
 * @param resetsAt absent if the provider did not say
 * @param resumes whether the chat is to carry on by itself then
 */
public record ProviderLimit(@Nullable Instant resetsAt, boolean resumes) {}
