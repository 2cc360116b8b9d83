package dev.wardroom.standalone;

import dev.wardroom.standalone.client.Api;
import picocli.CommandLine.Command;

@Command(name = "login", description = "Print a new one-time sign-in link for the running server.")
final class LoginCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(new Api(Home.fromEnvironment()).signInLink());
    }
}
