package dev.wardroom.runner.harness;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Settings that came with a project, and need a person's consent before a CLI loads them.
 *
 * @param content the exact text of each file, by path
 * @param shown the same for a person to read, or null if it cannot be shown whole
 */
public record ProjectSetup(JsonNode content, @Nullable String shown) {}
