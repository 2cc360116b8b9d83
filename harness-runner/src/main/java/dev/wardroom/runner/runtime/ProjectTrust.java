package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.ApprovalKind;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.chat.NoticeLevel;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.ProjectSetup;
import dev.wardroom.runner.harness.Request;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether one runtime may load the settings that came with its project. */
final class ProjectTrust {
    private static final String KEY = "project-settings";
    private static final String REASON =
            "These files can run commands, allow tools and redirect the agent without asking. If you deny this, the agent starts without them.";

    private final Supplier<Optional<ProjectSetup>> onDisk;
    private @Nullable ProjectSetup decided;
    private boolean loads = true;
    private boolean byRule;
    private volatile boolean restsOnFullMode;

    ProjectTrust(Supplier<Optional<ProjectSetup>> onDisk) {
        this.onDisk = onDisk;
    }

    /**
     * Waits for a person if it must, and again if the files changed while they looked.
     *
     * @return whether the settings may be loaded
     */
    boolean settle(RuntimeFeed feed, PermissionMode mode) throws InterruptedException {
        while (!covers(mode)) {
            decided = onDisk.get().orElse(null);
            loads = decided == null || (decided.shown() != null && ask(feed, decided));
        }
        if (!loads) {
            String why = decided != null && decided.shown() == null
                    ? " The settings are too large to be shown for approval, or cannot be read."
                    : "";
            feed.accept(HarnessEvent.notice(
                    NoticeLevel.WARNING,
                    "project_settings_skipped",
                    "The agent runs without this project's settings and instructions, and without MCP servers." + why));
        }
        return loads;
    }

    /** Whether what was settled holds for the files as they are now. */
    boolean covers(PermissionMode mode) {
        if (restsOnFullMode) {
            return mode == PermissionMode.FULL;
        }
        ProjectSetup now = onDisk.get().orElse(null);
        if (now == null ? loads : now.equals(decided)) {
            return true;
        }
        restsOnFullMode = loads && mode == PermissionMode.FULL;
        return restsOnFullMode;
    }

    /** A retirement is not the person's doing, so what they decided about these very files still holds. */
    void inherit(ProjectTrust retired) {
        // A rule is asked again, since it may have been revoked.
        if (!retired.byRule) {
            decided = retired.decided;
            loads = retired.loads;
        }
    }

    /** Whether the CLI has settings that no person allowed. */
    boolean restsOnFullMode() {
        return restsOnFullMode;
    }

    private boolean ask(RuntimeFeed feed, ProjectSetup setup) throws InterruptedException {
        BlockingQueue<Decision> answer = new LinkedBlockingQueue<>();
        feed.accept(new HarnessEvent.Asked(new Request(
                KEY,
                ApprovalKind.TOOL,
                "Load this project's agent settings",
                new ApprovalArguments("Project settings", null, null, REASON, null, null, null, setup.shown()),
                Frames.object("projectSettings", setup.content()),
                answer::add)));
        try {
            Decision decision = answer.take();
            byRule = decision.byRule();
            return decision.allowed();
        } finally {
            feed.accept(new HarnessEvent.Withdrawn(KEY));
        }
    }
}
