package dev.wardroom.runner.host;

import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.HostSurvey;
import dev.wardroom.contracts.host.SignInState;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.harness.Product;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.LocalTransport;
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

/** Which CLIs this machine has, and whether they work. */
@Singleton
class HarnessSurvey {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+[\\w.+-]*");

    private final LocalTransport host;
    private final Harnesses harnesses;

    private final OptionsProbe probe;

    HarnessSurvey(LocalTransport host, Harnesses harnesses, OptionsProbe probe) {
        this.probe = probe;
        this.host = host;
        this.harnesses = harnesses;
    }

    HostSurvey take() {
        host.refreshSearchPath();
        List<CompletableFuture<HarnessStatus>> statuses = harnesses.all().stream()
                .flatMap(adapter ->
                        adapter.product().map(product -> inParallel(() -> statusOf(adapter.kind(), product))).stream())
                .toList();
        return new HostSurvey(
                statuses.stream().map(CompletableFuture::join).toList(),
                host.environment().offered());
    }

    HarnessStatus statusOf(HarnessKind kind, Product product) {
        String path = host.locate(product.executable()).orElse(null);
        String version = null;
        String problem = null;
        SignInState signIn = SignInState.UNKNOWN;
        if (path != null) {
            CompletableFuture<SignInState> signInCheck = inParallel(() -> harnesses
                    .adapter(kind)
                    .storedSignIn(host.files(), Harnesses.baseEnvironment(host))
                    .orElseGet(() -> product.signInCheck().isEmpty()
                            ? probe.signIn(kind)
                            : signInOf(run(path, product.signInCheck()))));
            Finished versionCheck = run(path, List.of("--version"));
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
                harnesses.signInCommand(product),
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

    private Finished run(String executable, List<String> arguments) {
        List<String> command =
                Stream.concat(Stream.of(executable), arguments.stream()).toList();
        try {
            return Finished.run(host, command, host.environment().home(), Harnesses.baseEnvironment(host), PATIENCE);
        } catch (IOException e) {
            return new Finished(-1, "", String.valueOf(e.getMessage()), false);
        }
    }

    private static <T> CompletableFuture<T> inParallel(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, Thread.ofVirtual()::start);
    }
}
