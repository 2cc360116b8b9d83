package dev.wardroom.contracts.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param preselected whether the CLI uses it when no model is chosen */
public record ModelOption(
        String id, String name, @Nullable String description, List<String> efforts, boolean preselected) {}
