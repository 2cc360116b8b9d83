package dev.wardroom.session.workspace;

import java.util.UUID;

/**
 * One person's arrangement of panes and tabs in a project.
 *
 * @param revision rises with each save of the layout, across all workspaces, so the highest was saved last
 */
public record Workspace(UUID id, UUID projectId, String name, WorkspaceLayout layout, long revision) {}
