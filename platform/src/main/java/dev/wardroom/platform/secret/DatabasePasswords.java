package dev.wardroom.platform.secret;

import io.quarkus.arc.Unremovable;
import io.quarkus.credentials.CredentialsProvider;
import jakarta.inject.Singleton;
import java.util.Map;

/** Gives each datasource the secret that its {@code credentials-provider} setting names. */
@Singleton
@Unremovable
class DatabasePasswords implements CredentialsProvider {
    private final Secrets secrets;

    DatabasePasswords(Secrets secrets) {
        this.secrets = secrets;
    }

    @Override
    public Map<String, String> getCredentials(String name) {
        return Map.of(PASSWORD_PROPERTY_NAME, secrets.get(name));
    }
}
