package dev.wardroom.standalone.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.HostSurvey;
import dev.wardroom.session.agent.Agent;
import dev.wardroom.session.host.Host;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.client.Api;
import dev.wardroom.standalone.client.Catalog;
import java.util.ArrayList;
import java.util.List;

/** What the running server says of its services, its hosts and their CLIs. */
record ServerChecks(Api api) {
    /** An outbox is swept every two seconds. */
    private static final long STUCK_OUTBOX_SECONDS = 60;

    static Finding service(ServiceHealth health) {
        String subject = "Service " + health.service().id();
        if (!health.up()) {
            List<String> failing = health.checks().stream()
                    .filter(check -> !check.up())
                    .map(ServiceHealth.HealthCheckResult::name)
                    .toList();
            return Finding.fault(
                            subject,
                            failing.isEmpty() ? "does not answer" : "is not ready: " + String.join(", ", failing),
                            "See that it, PostgreSQL and Kafka are running, and read its log.")
                    .quoting(health.problem());
        }
        if (health.outboxAgeSeconds() != null && health.outboxAgeSeconds() > STUCK_OUTBOX_SECONDS) {
            return Finding.fault(
                    subject,
                    "has had a record waiting for Kafka for " + Math.round(health.outboxAgeSeconds()) + " s",
                    "See that Kafka is running and has disk space.");
        }
        if (health.deadLetters() != null && health.deadLetters() > 0) {
            return Finding.note(
                    subject,
                    "is up, and has set aside records that it could not apply: " + health.deadLetters(),
                    "Look for dead-letters in its log.");
        }
        return Finding.ok(subject, "is up");
    }

    List<Finding> hosts() {
        List<Finding> findings = new ArrayList<>();
        try {
            List<Agent> agents = new Catalog(api).agents();
            List<Host> hosts = new Catalog(api).hosts();
            if (hosts.isEmpty()) {
                findings.add(Finding.fault("Hosts", "no runner has reported in", "Start a runner, and read its log."));
            }
            hosts.forEach(host -> findings.addAll(host(host, agents)));
        } catch (Refusal refusal) {
            findings.add(Finding.fault("Hosts", "cannot be listed", "Bring the session service up first.")
                    .quoting(refusal.getMessage()));
        }
        return findings;
    }

    private List<Finding> host(Host host, List<Agent> agents) {
        String subject = "Host " + host.name();
        if (!host.online()) {
            return List.of(Finding.fault(subject, "is offline", "Start its runner, and see that it reaches Kafka."));
        }
        List<HarnessStatus> clis;
        try {
            clis = api.get("/hosts/" + host.id() + "/harnesses", HostSurvey.class)
                    .harnesses();
        } catch (Refusal refusal) {
            String remedy =
                    host.ssh() == null ? "Check its runner's WARDROOM_RUNNER_URL." : "Test it under Hosts in Settings.";
            return List.of(Finding.fault(subject, "does not answer", remedy).quoting(refusal.getMessage()));
        }
        List<Finding> findings = new ArrayList<>(List.of(Finding.ok(subject, "is online")));
        boolean hopeless = agents.isEmpty() && clis.stream().allMatch(cli -> cli.path() == null);
        for (HarnessStatus cli : clis) {
            List<Agent> users = agents.stream()
                    .filter(agent ->
                            agent.harness() == cli.harness() && agent.command().isEmpty())
                    .toList();
            findings.add(cli(cli.name() + " on " + host.name(), cli, users, hopeless));
        }
        return findings;
    }

    /** A CLI that no agent depends on cannot be at fault, unless there is nothing else to make an agent of. */
    private static Finding cli(String subject, HarnessStatus cli, List<Agent> users, boolean hopeless) {
        if (cli.path() == null || cli.problem() != null) {
            return new Finding(
                    users.isEmpty() && !hopeless ? Finding.Level.NOTE : Finding.Level.FAULT,
                    subject,
                    cli.path() == null ? "is not installed" : cli.path() + " does not work",
                    "Install it from the app, or run `npm install -g " + cli.npmPackage() + "` there.",
                    cli.problem());
        }
        String found = requireNonNullElse(cli.version(), "an unknown version") + " at " + cli.path();
        String signIn = "Run `" + cli.signInCommand() + "` there, or give its agents an API key.";
        // An agent's variables may hold a key of its own.
        boolean needed = users.stream()
                .anyMatch(agent -> agent.envNames().isEmpty() && agent.passEnv().isEmpty());
        return switch (cli.signIn()) {
            case SIGNED_IN -> Finding.ok(subject, found + ", signed in");
            case SIGNED_OUT ->
                new Finding(
                        needed ? Finding.Level.FAULT : Finding.Level.NOTE,
                        subject,
                        found + ", signed out",
                        signIn,
                        null);
            case UNKNOWN -> Finding.note(subject, found + ", which does not say whether it is signed in", signIn);
        };
    }
}
