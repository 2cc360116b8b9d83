package dev.wardroom.runner.git;

import dev.wardroom.contracts.git.GitHead;
import dev.wardroom.platform.problem.Problem;

final class Remotes {
    /**
     * The branch goes to one of its own name, since one that was started from origin/main tracks that. Naming both ends
     * also overrides a configured refspec that would force. An upstream on another remote, as with a fork, stays.
     */
    private static final String PUSH = """
            case $(git config "branch.$2.remote") in "" | . | "$1") track=--set-upstream ;; *) track= ;; esac
            git push --quiet $track -- "$1" "refs/heads/$2:refs/heads/$2" 2>&1
            """;

    private Remotes() {}

    static GitHead push(Git git, GitHead head) {
        Git.Output output = git.acting().script(PUSH, remote(head), branch(head));
        if (!output.succeeded() && output.text().contains("! [rejected]")) {
            throw Problem.conflict(
                    "push_rejected",
                    "%s/%s has commits that this branch lacks. Pull them first, in a terminal or through the agent."
                            .formatted(remote(head), branch(head)));
        }
        output.orRefuse("push_failed", "git did not push.");
        return Status.read(git).head();
    }

    static GitHead fetch(Git git, GitHead head) {
        git.acting()
                .script(
                        "git fetch --quiet -- \"$(git config \"branch.$2.remote\" || echo \"$1\")\" 2>&1",
                        remote(head),
                        String.valueOf(head.branch()))
                .orRefuse("fetch_failed", "git did not fetch.");
        return Status.read(git).head();
    }

    static String remote(GitHead head) {
        if (head.remote() == null) {
            throw Problem.conflict(
                    "no_remote", "This repository has no remote named origin. Add one with git remote add.");
        }
        return head.remote();
    }

    static String branch(GitHead head) {
        if (head.branch() == null) {
            throw Problem.conflict("no_branch", "HEAD is detached. Switch to a branch first.");
        }
        if (head.commit() == null) {
            throw Problem.conflict("no_commit", "There is no commit to push yet.");
        }
        return head.branch();
    }
}
