package dev.wardroom.contracts.chat;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param name the harness's own name for the tool
 * @param input the command line, or else the arguments as indented JSON
 * @param outputCut whether the middle of the item's text was left out
 */
public record ToolCall(
        String name,
        ToolCategory category,
        @Nullable String input,
        List<FileChange> changes,
        @Nullable Integer exitCode,
        boolean outputCut) {}
