package dev.wardroom.contracts.approval;

import java.util.List;

public record Answer(String questionId, List<String> values) {}
