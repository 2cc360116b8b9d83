package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Todo;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the parts of an agent's messages into items, and keeps track of its subagents' sessions. */
final class OpenCodeItems {
    /** OpenCode has no way to hand in a plan, so the model is asked to mark it. */
    static final String PLAN_SYSTEM = "When your plan is complete, give the whole of it in Markdown between"
            + " <proposed_plan> and </proposed_plan>. The user is then asked to approve it.";

    private static final String PLAN_START = "<proposed_plan>";
    private static final String PLAN_END = "</proposed_plan>";

    private final Consumer<HarnessEvent> events;
    /** By the subagent's session. */
    private final Map<String, Item> subagents = new HashMap<>();

    private final Set<String> inBackground = ConcurrentHashMap.newKeySet();
    /** These two are by part, while it runs. */
    private final Map<String, String> outputs = new HashMap<>();

    private final Map<String, List<FileChange>> askedChanges = new HashMap<>();
    /** By part, the end of a text that may turn out to open a plan, and so is not shown yet. */
    private final Map<String, String> held = new HashMap<>();

    private @Nullable String plan;

    OpenCodeItems(Consumer<HarnessEvent> events) {
        this.events = events;
    }

    boolean isSubagent(String session) {
        return subagents.containsKey(session);
    }

    boolean hasBackgroundWork() {
        return !inBackground.isEmpty();
    }

    /** The plan that was proposed since the last call, if any was. */
    @Nullable
    String takePlan() {
        String proposed = plan;
        plan = null;
        held.clear();
        return proposed;
    }

    void words(JsonNode part, boolean planning) {
        String id = text(part, "id");
        ItemKind kind = text(part, "type").equals("reasoning") ? ItemKind.REASONING : ItemKind.ASSISTANT;
        boolean mayPlan = planning && kind == ItemKind.ASSISTANT;
        if (part.has("time") && !part.path("time").has("end")) {
            show(part, Item.of(id, kind, ItemStatus.RUNNING).withText(text(part, "text")));
            if (mayPlan) {
                held.put(id, "");
            }
            return;
        }
        held.remove(id);
        String text = text(part, "text");
        int start = mayPlan ? text.indexOf(PLAN_START) : -1;
        int end = text.lastIndexOf(PLAN_END);
        if (start < 0 || end < start) {
            show(part, Item.of(id, kind, ItemStatus.COMPLETED).withText(text));
            return;
        }
        String around = text.substring(0, start) + text.substring(end + PLAN_END.length());
        plan = text.substring(start + PLAN_START.length(), end).strip();
        show(part, Item.of(id, kind, ItemStatus.COMPLETED).withText(around.strip()));
        show(
                part,
                Item.of(id + "-plan", ItemKind.PLAN, ItemStatus.COMPLETED)
                        .withTitle("Plan")
                        .withText(plan));
    }

    void append(String partId, String delta) {
        String before = held.get(partId);
        String shown = delta;
        if (before != null) {
            String text = before + delta;
            int start = text.indexOf(PLAN_START);
            int last = text.lastIndexOf('<');
            int end = start >= 0
                    ? start
                    : last >= 0 && PLAN_START.startsWith(text.substring(last)) ? last : text.length();
            held.put(partId, start >= 0 ? PLAN_START : text.substring(end));
            shown = text.substring(0, end);
        }
        events.accept(new HarnessEvent.TextAdded(partId, shown));
    }

    void asked(JsonNode part, List<FileChange> changes) {
        askedChanges.put(text(part, "id"), changes);
        tool(part);
    }

    void tool(JsonNode part) {
        String id = text(part, "id");
        JsonNode state = part.path("state");
        String status = text(state, "status");
        if (status.equals("pending") || text(part, "tool").equals("question")) {
            return;
        }
        if (text(part, "tool").equals("todowrite")) {
            if (status.equals("completed")) {
                List<Todo> todos = list(state.path("input").path("todos"), todo -> Frames.todo(todo, "content"));
                if (HarnessEvent.todos(id, todos) instanceof HarnessEvent.ItemChanged(Item item)) {
                    show(part, item);
                }
            }
            return;
        }
        Item item = OpenCodeTools.item(part, askedChanges.getOrDefault(id, List.of()));
        String child = optionalText(state.path("metadata"), "sessionId");
        if (item.kind() == ItemKind.SUBAGENT && child != null) {
            subagents.put(child, placed(part, item));
            if (item.status() == ItemStatus.COMPLETED
                    && state.path("metadata").path("background").asBoolean()) {
                inBackground.add(child);
                return;
            }
        }
        String output = text(state.path("metadata"), "output");
        String before = item.status() == ItemStatus.RUNNING ? outputs.put(id, output) : null;
        if (item.status() != ItemStatus.RUNNING) {
            outputs.remove(id);
            askedChanges.remove(id);
            show(part, item);
        } else if (before != null && output.length() > before.length() && output.startsWith(before)) {
            events.accept(new HarnessEvent.TextAdded(id, output.substring(before.length())));
        } else {
            show(part, output.isEmpty() ? item : item.withText(output));
        }
    }

    void wentIdle(String session) {
        Item subagent = subagents.get(session);
        if (inBackground.remove(session) && subagent != null) {
            events.accept(new HarnessEvent.ItemChanged(subagent.withText(null)));
        }
    }

    private void show(JsonNode part, Item item) {
        events.accept(new HarnessEvent.ItemChanged(placed(part, item)));
    }

    private Item placed(JsonNode part, Item item) {
        Item parent = subagents.get(text(part, "sessionID"));
        return parent == null ? item : item.withParentId(parent.id());
    }
}
