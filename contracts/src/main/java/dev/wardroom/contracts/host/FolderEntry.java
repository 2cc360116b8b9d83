package dev.wardroom.contracts.host;

public record FolderEntry(String name, String path, boolean repository) {}
