package dev.wardroom.monitor.connector;

/** @param cut whether the app had more than this */
public record Reading(String text, boolean cut) {}
