package dev.wardroom.runner.host;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.AgentOptions;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.SignInState;
import dev.wardroom.contracts.runner.Launch;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.harness.Conversation;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.process.LocalTransport;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Asks an agent's CLI for its models or its sign-in, which takes a process of its own. */
@Singleton
public class OptionsProbe {
    private static final Duration FRESH = Duration.ofMinutes(2);

    private final LocalTransport host;
    private final Harnesses harnesses;
    /** Asynchronous, so that one slow CLI holds up no other's entry. */
    private final Cache<AgentCommand, CompletableFuture<AgentOptions>> answers =
            Caffeine.newBuilder().maximumSize(100).expireAfterWrite(FRESH).build();

    OptionsProbe(LocalTransport host, Harnesses harnesses) {
        this.host = host;
        this.harnesses = harnesses;
    }

    AgentOptions of(AgentCommand agent) {
        try {
            return answers.get(
                            agent,
                            _ -> CompletableFuture.supplyAsync(
                                    () -> ask(agent, Conversation::options), Thread.ofVirtual()::start))
                    .join();
        } catch (CompletionException e) {
            answers.invalidate(agent);
            if (e.getCause() instanceof HarnessFailure failure) {
                throw Problem.conflict(
                        failure.code(), Harnesses.redactorFor(host, agent).redact(failure.text()));
            }
            throw e;
        }
    }

    SignInState signIn(HarnessKind harness) {
        try {
            return ask(new AgentCommand(harness, List.of(), Map.of(), List.of()), Conversation::signIn);
        } catch (HarnessFailure e) {
            return SignInState.UNKNOWN;
        }
    }

    public interface Question<T> {
        T put(Conversation conversation) throws InterruptedException;
    }

    public <T> T ask(AgentCommand agent, Question<T> question) {
        Harnesses.Started cli = harnesses.start(
                host, new Launch(agent, host.environment().home(), null, false, null, false), null, false, _ -> {});
        try {
            return question.put(cli.conversation());
        } catch (InterruptedException e) {
            throw Problem.unavailable("The server is stopping.");
        } finally {
            Thread.startVirtualThread(cli.wire()::close);
        }
    }
}
