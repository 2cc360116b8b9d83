package dev.wardroom.contracts.git;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param head absent if the folder is in no repository
 * @param more how many changed files are left out of the list
 */
public record GitChanges(@Nullable GitHead head, List<GitFile> files, int more) {}
