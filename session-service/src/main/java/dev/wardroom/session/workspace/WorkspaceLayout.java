package dev.wardroom.session.workspace;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pane with its tabs or, when it has parts, a box that is split among them.
 *
 * @param size its share of the box around it, against its siblings' sizes
 * @param stacked whether the parts lie one above the other
 * @param active the tab in front, as {@code kind:id}
 */
public record WorkspaceLayout(
        String id,
        double size,
        boolean stacked,
        List<WorkspaceLayout> parts,
        List<WorkspaceTab> tabs,
        @Nullable String active) {
    // Twice what the web app opens, so that what two devices did at once still fits when it is merged.
    private static final int MAX_PANES = 24;
    private static final int MAX_TABS = 200;

    static final WorkspaceLayout EMPTY = new WorkspaceLayout("first", 1, false, List.of(), List.of(), null);

    public WorkspaceLayout {
        id = Require.name(id, "A pane's id");
        parts = Require.list(parts, "parts", MAX_PANES);
        tabs = Require.list(tabs, "tabs", MAX_TABS);
        active = active == null ? null : Require.name(active, "active");
        if (!(size > 0 && size <= 1)) {
            throw Problem.invalid("size must be above 0, and at most 1.");
        }
        if (parts.size() == 1 || (!parts.isEmpty() && !tabs.isEmpty())) {
            throw Problem.invalid("A split has two parts or more, and no tabs of its own.");
        }
        if (within(parts).filter(box -> box.parts.isEmpty()).count() > MAX_PANES) {
            throw Problem.invalid("A workspace can have " + MAX_PANES + " panes.");
        }
        List<String> views = Stream.concat(tabs.stream(), within(parts).flatMap(box -> box.tabs.stream()))
                .map(tab -> tab.kind() + ":" + tab.id())
                .toList();
        if (views.size() > MAX_TABS) {
            throw Problem.invalid("A workspace can have " + MAX_TABS + " tabs.");
        }
        requireDistinct(views, "A view can have only one tab in a workspace.");
        requireDistinct(
                Stream.concat(Stream.of(id), within(parts).map(WorkspaceLayout::id))
                        .toList(),
                "Each pane needs an id of its own.");
    }

    private static Stream<WorkspaceLayout> within(List<WorkspaceLayout> boxes) {
        return boxes.stream().flatMap(box -> Stream.concat(Stream.of(box), within(box.parts)));
    }

    private static void requireDistinct(List<String> values, String otherwise) {
        if (values.stream().distinct().count() < values.size()) {
            throw Problem.invalid(otherwise);
        }
    }
}
