package dev.wardroom.contracts.chat;

import java.util.Set;
import java.util.UUID;

public record Attachment(UUID id, String name, String mediaType, int size) {
    private static final Set<String> IMAGES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

    /** Whether models take it as an image. None of these types can hold a script, so browsers may show them. */
    public boolean picture() {
        return IMAGES.contains(mediaType);
    }
}
