package dev.wardroom.contracts.approval;

import java.util.List;

/** An answer may also be the person's own words. */
public record Question(String id, String text, List<QuestionOption> options, boolean multiple) {}
