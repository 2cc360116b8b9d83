package dev.wardroom.contracts.chat;

import java.util.List;

/**
 * The events that follow a {@code seq}, or the first part of them.
 *
 * @param seq the chat's newest
 * @param reset whether the journal does not hold that point, so the client must fetch the items again
 */
public record CatchUp(List<ChatEvent> events, long seq, boolean reset) {}
