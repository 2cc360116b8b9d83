package dev.wardroom.contracts.errand;

/**
 * A message from a service to an agent, in a chat that has no tools. The first one creates the chat.
 *
 * @param title of the chat
 */
public record Errand(Venue venue, Origin origin, String title, String text) {}
