package dev.wardroom.contracts.host;

/** @param parent the folder in which the clone gets a new folder of its own */
public record CloneRequest(String url, String parent) {}
