package dev.wardroom.runner.host;

import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.harness.Product;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.Transport;
import dev.wardroom.runner.process.Transports;
import dev.wardroom.runner.text.Redactor;
import dev.wardroom.runner.text.SecretValues;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Installs a CLI from its official npm package into Wardroom's own folder on a host. */
@Singleton
class Installer {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private record Job(@Nullable UUID hostId, HarnessKind kind) {}

    private final Harnesses harnesses;
    private final Transports hosts;
    private final HarnessSurvey survey;
    private final Set<Job> installing = ConcurrentHashMap.newKeySet();

    Installer(Transports hosts, Harnesses harnesses, HarnessSurvey survey) {
        this.hosts = hosts;

        this.harnesses = harnesses;
        this.survey = survey;
    }

    HarnessStatus install(@Nullable SshTarget target, HarnessKind kind) throws IOException {
        Transport host = hosts.of(target);
        Job job = new Job(target == null ? null : target.hostId(), kind);
        Product product = harnesses
                .adapter(kind)
                .product()
                .orElseThrow(() -> Problem.invalid("This harness has no CLI of its own to install."));
        String npm = host.locate("npm")
                .orElseThrow(() -> Problem.conflict(
                        "npm_missing",
                        "npm is not on the host. Install Node.js 20 or later, which includes it, and try again."));
        if (!installing.add(job)) {
            throw Problem.conflict(
                    "already_installing", product.name() + " is being installed. Wait for that to finish.");
        }
        try {
            install(host, npm, product);
        } finally {
            installing.remove(job);
        }
        host.refreshSearchPath();
        return survey.statusOf(host, kind, product);
    }

    /** Into a hidden folder first, so that a failure leaves neither a broken copy nor a gap where one worked. */
    private static void install(Transport host, String npm, Product product) throws IOException {
        Path target = host.installFolder(product.executable());
        Path draft = target.resolveSibling("." + target.getFileName());
        host.folders().delete(draft);
        host.folders().createPrivate(draft);
        try {
            // Claude Code's package asks for Node 22, but only its install script runs on Node, to place the binary.
            run(
                    host,
                    product,
                    draft,
                    List.of(
                            npm,
                            "install",
                            "--prefix",
                            draft.toString(),
                            "--engine-strict=false",
                            "--ignore-scripts=false",
                            "--include=optional",
                            "--no-audit",
                            "--no-fund",
                            "--loglevel=error",
                            product.npmPackage() + "@latest"));
            run(
                    host,
                    product,
                    draft,
                    List.of(
                            draft.resolve("node_modules/.bin")
                                    .resolve(product.executable())
                                    .toString(),
                            "--version"));
            host.folders().delete(target);
            host.folders().move(draft, target);
        } finally {
            host.folders().delete(draft);
        }
    }

    private static void run(Transport host, Product product, Path folder, List<String> command) throws IOException {
        // The person's own npm settings name their registry, wherever the CLIs' home is.
        Map<String, String> npmSettings = host.environment()
                .matching(name ->
                        name.equals("HOME") || name.toLowerCase(Locale.ROOT).startsWith("npm_config_"));
        Map<String, String> environment = Harnesses.baseEnvironment(host);
        environment.putAll(npmSettings);
        Finished run = Finished.run(host, command, folder.toString(), environment, PATIENCE);
        if (!run.succeeded()) {
            throw new Problem(
                    502,
                    "install_failed",
                    product.name()
                            + " could not be installed. Check the host's network and npm settings, or run `npm install -g "
                            + product.npmPackage() + "` there.\n\n"
                            + new Redactor(SecretValues.among(npmSettings)).redact(run.complaint()));
        }
    }
}
