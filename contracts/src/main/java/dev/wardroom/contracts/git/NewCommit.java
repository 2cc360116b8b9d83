package dev.wardroom.contracts.git;

import java.util.List;

/** @param paths from the repository's root. A renamed file has two */
public record NewCommit(String message, List<String> paths) {}
