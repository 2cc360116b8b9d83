package dev.wardroom.contracts.chat;

import org.jspecify.annotations.Nullable;

/** Without a model or an effort, the CLI's own configuration decides. */
public record ChatSettings(@Nullable String model, @Nullable String effort, PermissionMode permissionMode) {
    public static final ChatSettings DEFAULT = new ChatSettings(null, null, PermissionMode.ASK);
}
