package dev.wardroom.runner.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.git.GitHead;
import dev.wardroom.contracts.git.NewPullRequest;
import dev.wardroom.contracts.git.PullRequest;
import dev.wardroom.contracts.git.PullRequest.PullRequestOutcome;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.time.Duration;
import java.util.Optional;

/** Opens a pull request with the host's own {@code gh}, or else leads to the forge's form. */
final class PullRequests {
    private static final int MAX_TITLE = 256;
    private static final int MAX_BODY = 60_000;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private PullRequests() {}

    static PullRequest open(Git git, GitHead head, NewPullRequest request) {
        String title = Require.filled(request.title(), "title", MAX_TITLE);
        String body = Require.text(requireNonNullElse(request.body(), ""), "body", MAX_BODY);
        String branch = Remotes.branch(head);
        String remote = Remotes.remote(head);
        if (head.trunk()) {
            throw Problem.conflict(
                    "on_trunk", branch + " is the branch that pull requests go into. Switch to another one first.");
        }
        Forge forge = git.script("git remote get-url --push -- \"$1\" && git remote get-url -- \"$1\"", remote)
                .text()
                .lines()
                .flatMap(url -> Forge.at(url).stream())
                .findFirst()
                .orElseThrow(
                        () -> Problem.conflict("no_forge", remote + " is a folder, which takes no pull requests."));
        Remotes.push(git, head);

        Git gh = git.acting().within(PATIENCE).with("GH_PROMPT_DISABLED", "1").with("GH_NO_UPDATE_NOTIFIER", "1");
        if (!gh.script("gh auth status --hostname \"$1\"", forge.host()).succeeded()) {
            String form = forge.form(branch, title, body)
                    .orElseThrow(() -> Problem.conflict(
                            "unknown_forge", "The branch is pushed. Open its pull request at " + forge.page() + "."));
            return new PullRequest(form, PullRequestOutcome.FORM);
        }
        Git.Output existing = gh.script("gh pr view --json state,url --jq 'select(.state == \"OPEN\").url' 2>&1");
        // Any other failure leaves it unknown whether there is one.
        if (!existing.text().contains("no pull requests found")) {
            existing.orRefuse(
                    "pull_request_failed", "The branch is pushed, but gh could not look for its pull request.");
            Optional<String> open = address(existing);
            if (open.isPresent()) {
                return new PullRequest(open.get(), PullRequestOutcome.EXISTING);
            }
        }
        Git.Output created = gh.reading(body.getBytes(UTF_8))
                .script(
                        "gh pr create --body-file - \"$@\" 2>&1",
                        "--title=" + title,
                        "--draft=" + Boolean.TRUE.equals(request.draft()))
                .orRefuse("pull_request_failed", "The branch is pushed, but gh did not open a pull request.");
        return new PullRequest(address(created).orElse(forge.page()), PullRequestOutcome.CREATED);
    }

    private static Optional<String> address(Git.Output output) {
        return output.text()
                .lines()
                .filter(line -> line.matches("https?://\\S+"))
                .findFirst();
    }
}
