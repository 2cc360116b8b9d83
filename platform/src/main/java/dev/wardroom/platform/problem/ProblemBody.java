package dev.wardroom.platform.problem;

public record ProblemBody(int status, String code, String detail) {}
