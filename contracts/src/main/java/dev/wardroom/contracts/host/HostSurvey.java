package dev.wardroom.contracts.host;

import java.util.List;

/** @param variables names of the provider and toolchain variables that the host has, and a CLI gets only on request */
public record HostSurvey(List<HarnessStatus> harnesses, List<AgentPreset> presets, List<String> variables) {}
