package dev.wardroom.contracts.errand;

import dev.wardroom.contracts.chat.NoticeLevel;

/** What became of an action, as a notice in its run's chat. */
public record Note(NoticeLevel level, String text) {}
