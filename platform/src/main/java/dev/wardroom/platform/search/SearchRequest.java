package dev.wardroom.platform.search;

import dev.wardroom.contracts.search.HitKind;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param q words in any order, and phrases in quotes */
public record SearchRequest(
        String q, @Nullable HitKind kind, @Nullable UUID projectId, int limit, long below) {
    private static final int MAX_LENGTH = 500;

    public SearchRequest {
        q = Require.filled(q, "q", MAX_LENGTH);
        if (Phrase.in(q).isEmpty()) {
            throw Problem.invalid("A search needs a letter or a digit.");
        }
    }
}
