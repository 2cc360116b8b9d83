package dev.wardroom.contracts.git;

public record PullRequest(String url, PullRequestOutcome outcome) {
    public enum PullRequestOutcome {
        CREATED,
        /** The branch already had an open one. */
        EXISTING,
        /** The address is the forge's own form, which a person has to submit. */
        FORM
    }
}
