package dev.wardroom.runner.host;

import dev.wardroom.contracts.host.AgentPreset;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.HostSurvey;
import dev.wardroom.contracts.host.SignInState;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.harness.Product;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.Transport;
import dev.wardroom.runner.text.BoundedText;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which CLIs a host has, and whether they work. */
@Singleton
class HarnessSurvey {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+[\\w.+-]*");

    private final Harnesses harnesses;

    private final OptionsProbe probe;

    HarnessSurvey(Harnesses harnesses, OptionsProbe probe) {
        this.probe = probe;

        this.harnesses = harnesses;
    }

    HostSurvey take(Transport host) {
        host.refreshSearchPath();
        List<String> offered = host.environment().offered();
        List<CompletableFuture<HarnessStatus>> statuses = harnesses.all().stream()
                .flatMap(adapter ->
                        adapter
                                .product()
                                .map(product -> inParallel(() -> statusOf(host, adapter.kind(), product)))
                                .stream())
                .toList();
        return new HostSurvey(
                statuses.stream().map(CompletableFuture::join).toList(), AgentPreset.all(host::locate), offered);
    }

    HarnessStatus statusOf(Transport host, HarnessKind kind, Product product) {
        String path = host.locate(product.executable()).orElse(null);
        String version = null;
        String problem = null;
        SignInState signIn = SignInState.UNKNOWN;
        if (path != null) {

            CompletableFuture<SignInState> signInCheck = inParallel(() -> harnesses
                    .adapter(kind)
                    .storedSignIn(host.files(), Harnesses.baseEnvironment(host))
                    .orElseGet(() -> product.signInCheck().isEmpty()
                            ? probe.signIn(host, kind)
                            : signInOf(run(host, path, product.signInCheck()))));
            Finished versionCheck = run(host, path, List.of("--version"));

            if (versionCheck.succeeded()) {
                Matcher number = VERSION.matcher(versionCheck.output());
                version = number.find() ? number.group() : null;
                signIn = signInCheck
                        .completeOnTimeout(SignInState.UNKNOWN, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join();
            } else {
                problem = BoundedText.cut(versionCheck.complaint(), 2000);
            }
        }
        return new HarnessStatus(
                kind,
                product.name(),
                path,
                version,
                signIn,
                harnesses.signInCommand(host, product),
                product.npmPackage(),
                host.searchPath(),
                problem);
    }

    private static SignInState signInOf(Finished check) {
        if (check.succeeded()) {
            return SignInState.SIGNED_IN;
        }
        return check.status() == 1 && !check.timedOut() ? SignInState.SIGNED_OUT : SignInState.UNKNOWN;
    }

    private static Finished run(Transport host, String executable, List<String> arguments) {
        List<String> command =
                Stream.concat(Stream.of(executable), arguments.stream()).toList();
        try {
            return Finished.run(host, command, host.environment().home(), Harnesses.baseEnvironment(host), PATIENCE);
        } catch (IOException | HarnessFailure e) {
            return new Finished(-1, "", String.valueOf(e.getMessage()), false);
        }
    }

    private static <T> CompletableFuture<T> inParallel(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, Thread.ofVirtual()::start);
    }
}
