package dev.wardroom.contracts.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param path absolute, with {@code ~} expanded
 * @param truncated whether the folder has more subfolders than are listed
 */
public record FolderListing(String path, @Nullable String parent, List<FolderEntry> folders, boolean truncated) {}
