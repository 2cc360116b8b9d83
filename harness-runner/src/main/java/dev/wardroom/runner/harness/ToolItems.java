package dev.wardroom.runner.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCall;
import dev.wardroom.contracts.chat.ToolCategory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tool calls as transcript items. */
public final class ToolItems {
    private ToolItems() {}

    public static Item command(String id, String name, String command) {
        return of(id, command, new ToolCall(name, ToolCategory.COMMAND, command, List.of(), null, false));
    }

    public static Item edit(String id, String name, List<FileChange> changes) {
        return of(id, Diffs.title(changes), new ToolCall(name, ToolCategory.EDIT, null, changes, null, false));
    }

    public static Item call(String id, String name, ToolCategory category, String title, JsonNode input) {
        String arguments = input.isEmpty() ? null : Frames.pretty(input);
        return of(id, title, new ToolCall(name, category, arguments, List.of(), null, false));
    }

    public static Item withExitCode(Item item, @Nullable Long exitCode) {
        ToolCall call = callOf(item);
        return call == null || exitCode == null
                ? item
                : item.withDetail(ItemDetail.of(new ToolCall(
                        call.name(), call.category(), call.input(), call.changes(), exitCode.intValue(), false)));
    }

    public static @Nullable ToolCall callOf(Item item) {
        return item.detail() == null ? null : item.detail().tool();
    }

    private static Item of(String id, String title, ToolCall call) {
        return Item.of(id, ItemKind.TOOL, ItemStatus.RUNNING).withTitle(title).withDetail(ItemDetail.of(call));
    }
}
