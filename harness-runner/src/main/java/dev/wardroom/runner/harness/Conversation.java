package dev.wardroom.runner.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.host.AgentOptions;
import dev.wardroom.contracts.host.SignInState;

/**
 * The talk with one running CLI. Frames come from one thread and everything else from others. The methods that wait
 * throw a {@link HarnessFailure} if the CLI refuses, exits or stays silent.
 */
public interface Conversation {
    /** Takes the CLI's frames in order. It must not wait for the CLI. */
    void receive(JsonNode frame);

    /** Shakes hands and asks what the CLI offers, without opening a session. */
    AgentOptions options() throws InterruptedException;

    /** In place of {@link #open}, where the protocol can tell. */
    default SignInState signIn() throws InterruptedException {
        return SignInState.UNKNOWN;
    }

    /** Shakes hands and opens the native session. One that cannot be resumed is a failure, never a new session. */
    void open() throws InterruptedException;

    /** Applies the settings and sends the prompt. The outcome arrives as an event. */
    void startTurn(Prompt prompt, ChatSettings settings) throws InterruptedException;

    /** Asks the CLI to end its turn, and does not wait. */
    void interrupt();

    /** Whether the CLI was told to act without asking, which cannot be taken back before its next turn. Never waits. */
    default boolean actsUnasked() {
        return false;
    }
}
