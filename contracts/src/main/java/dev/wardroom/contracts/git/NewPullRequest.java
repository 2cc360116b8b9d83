package dev.wardroom.contracts.git;

import org.jspecify.annotations.Nullable;

public record NewPullRequest(
        String title, @Nullable String body, @Nullable Boolean draft) {}
